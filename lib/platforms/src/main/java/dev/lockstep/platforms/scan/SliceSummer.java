package dev.lockstep.platforms.scan;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.measure.Look;
import dev.lockstep.model.measure.Scope;
import dev.lockstep.model.measure.SliceSums;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Loose;
import dev.lockstep.model.plan.Role;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.model.plan.Slicing;
import dev.lockstep.model.value.Cells;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Times;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.pushdown.SqlKey;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** Answers {@link Look.Slices}, in one scan. */
final class SliceSummer {
  /** Every zone's days begin on a quarter of an hour. */
  private static final long QUARTER_HOUR = 900L * Times.MICROS_A_SECOND;

  private static final long DAY = (long) Times.SECONDS_A_DAY * Times.MICROS_A_SECOND;

  private SliceSummer() {}

  static SliceSums sum(RowSource source, List<Slice> whole) {
    Slicing slicing = requireNonNull(source.scan().table().slicing());
    Column column = slicing.column();
    Kind kind = Kind.of(column.family());
    var field =
        new Scan.Field(
            column,
            kind,
            Role.EXACT,
            null,
            null,
            kind.temporal()
                ? new Loose(false, false, false, null, kind == Kind.INSTANT ? QUARTER_HOUR : DAY)
                : null,
            null);
    var sums = new SliceSums();
    Map<Value, String> labels = new HashMap<>();
    BiConsumer<Value, SliceSums.Sums> add =
        (value, more) -> sums.add(labels.computeIfAbsent(value, slicing::label), more);
    if (source.scan().table().pushesDown()) {
      inSql(source, whole, field, add);
    } else {
      stream(source, whole, field, add);
    }
    return sums;
  }

  private static void stream(
      RowSource source,
      List<Slice> whole,
      Scan.Field field,
      BiConsumer<Value, SliceSums.Sums> add) {
    List<Scan.Field> fields = new ArrayList<>(source.scan().fields());
    int cell = RowSource.position(fields, field);
    var hasher = new RowHasher(source.mask());
    var in = new ByteReader();
    source
        .reading(fields, List.of(), false)
        .read(
            whole,
            List.of(),
            (row, _) -> {
              long hash = hasher.row(row);
              add.accept(
                  Cells.read(in.at(row.array(), row.start(cell)), field.kind()),
                  new SliceSums.Sums(1, hasher.exact(row), hash));
            });
  }

  private static void inSql(
      RowSource source,
      List<Slice> whole,
      Scan.Field field,
      BiConsumer<Value, SliceSums.Sums> add) {
    var table = new HashedTable(source, whole);
    HashDialect sql = table.sql;
    var key = new SqlKey(source.engine(), source.zone(), List.of(field));
    String exact = source.scan().count(Role.TOLERANT) > 0 ? table.exact : table.row;
    String from =
        " from (select "
            + key.names()
            + ", "
            + sql.asText(sql.count("*"))
            + " as n, "
            + sql.asText(sql.sumOfRowHashes("e"))
            + " as x, "
            + sql.asText(sql.sumOfRowHashes("w"))
            + " as y from (select "
            + key.definitions()
            + ", "
            + exact
            + " as e, "
            + table.row
            + " as w"
            + table.from(Scope.ALL, List.of(field), List.of())
            + ") placed group by "
            + key.names()
            + ") sums";
    List<Scan.Field> read =
        Stream.concat(key.fields().stream(), Stream.of("n", "x", "y").map(SqlKey::text)).toList();
    source.run(session -> {
      sql.prepare(session);
      source.select(
          session,
          read,
          from,
          row -> {
            var in = new ByteReader(row.array());
            Value value = key.read(in).getFirst();
            LongSupplier next =
                () ->
                    new BigInteger(
                            Optional.ofNullable(Cells.read(in, Kind.TEXT).show(Kind.TEXT))
                                .orElseThrow(table::unhashed))
                        .longValue();
            var sums = new SliceSums.Sums(next.getAsLong(), next.getAsLong(), next.getAsLong());
            source.countRows(sums.rows());
            add.accept(value, sums);
          });
    });
  }
}
