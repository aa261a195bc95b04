package dev.lockstep.platforms.scan;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.measure.Scope;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Method;
import dev.lockstep.model.plan.Role;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.model.value.Cells;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.SqlHasher;
import dev.lockstep.platforms.pushdown.SqlRowText;
import dev.lockstep.platforms.row.Row;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A scan's rows as a subquery that has their hashes, for a side that pushes down. */
final class HashedTable {
  /** More buckets than this are picked by a string of flags, and not by a list. */
  private static final int LONGEST_LIST = 1000;

  final HashDialect sql;
  final SqlHasher hasher;

  // The names of the subquery's own columns.
  final String slice;
  final String key;
  final String row;
  final String exact;

  private final String prefix;
  private final RowSource source;
  private final Scan scan;
  private final Dialect dialect;
  private final List<Slice> slices;

  HashedTable(RowSource source, List<Slice> slices) {
    this.source = source;
    this.slices = slices;
    scan = source.scan();
    dialect = source.engine().dialect();
    sql = source.engine().hashDialect().orElseThrow();
    hasher =
        scan.hash().method() == Method.MD5
            ? new SqlRowText(source.engine(), source.zone(), source.mask().salt())
            : sql.nativeHash().orElseThrow().hasher().apply(source.zone());
    prefix =
        Stream.iterate("ls_", name -> name + "_")
            .filter(name ->
                scan.fields().stream()
                    .noneMatch(field -> Names.fold(field.column().name()).startsWith(name)))
            .findFirst()
            .orElseThrow();
    slice = prefix + "slice";
    key = prefix + "key";
    exact = prefix + "exact";
    row = keyIsRow() ? key : prefix + "row";
  }

  static Scan.Field hashField(String name) {
    return Scan.Field.of(new Column(name, "bigint", Family.EXACT));
  }

  /** The number in a cell of {@link #hashField}. */
  long hash(Row read, int cell, ByteReader in) {
    if (in.at(read.array(), read.start(cell)).getByte() != Cells.SMALL) {
      throw unhashed();
    }
    in.skip(1);
    return in.getLong();
  }

  Problem unhashed() {
    return new Problem(
        "the platform could not hash every row of "
            + scan.table().reference()
            + "; on MySQL, a row's text must fit in max_allowed_packet");
  }

  /**
   * The FROM and WHERE clauses for the rows of some buckets, and perhaps of a few others.
   *
   * @param columns those of the table that the query uses beside the hashes
   */
  String from(Scope scope, List<Scan.Field> columns, List<String> conditions) {
    Map<String, String> parts = new LinkedHashMap<>();
    UnaryOperator<String> beneath = part -> parts.computeIfAbsent(part, _ -> prefix + parts.size());
    List<String> hashes = new ArrayList<>();
    hashes.add(hasher.of(fieldsUpTo(Role.KEY), beneath) + " as " + key);
    if (!keyIsRow()) {
      hashes.add(hasher.of(fieldsUpTo(Role.TOLERANT), beneath) + " as " + row);
    }
    if (scan.count(Role.TOLERANT) > 0) {
      hashes.add(hasher.of(fieldsUpTo(Role.EXACT), beneath) + " as " + exact);
    }
    List<String> list = new ArrayList<>();
    columns.forEach(field -> list.add(dialect.quote(field.column().name())));
    list.add(source.sliceIndex(slices) + " as " + slice);
    String from = source.from(slices, conditions);
    if (!parts.isEmpty()) {
      parts.forEach((part, name) -> list.add(part + " as " + name));
      from = " from (select " + String.join(", ", list) + from + ") parts";
    }
    return " from (select "
        + (parts.isEmpty() ? String.join(", ", list) : "*")
        + ", "
        + String.join(", ", hashes)
        + from
        + (keyIsRow() ? sql.fence() : "")
        + ") hashed where "
        + slice
        + " is not null"
        + Stream.concat(
                source.sampler().flatMap(it -> it.byHash(sql, key)).stream(),
                within(scope).stream())
            .map(condition -> " and " + condition)
            .collect(joining());
  }

  /** By slice too, if there are several: engines group fastest by one integer. */
  String groupedBy(String value) {
    return " group by " + (slices.size() > 1 ? slice + ", " : "") + value;
  }

  /** The slice of a group of {@link #groupedBy}. */
  String groupsSlice() {
    return slices.size() > 1 ? slice : "0";
  }

  List<Scan.Field> fieldsUpTo(Role last) {
    return source.fields().stream().filter(field -> field.role().compareTo(last) <= 0).toList();
  }

  private boolean keyIsRow() {
    return scan.count(Role.KEY) == scan.fields().size();
  }

  private Optional<String> within(Scope scope) {
    if (scope.size() == 1L << scope.bits()) {
      return Optional.empty();
    }
    if (scope.size() <= LONGEST_LIST) {
      return Optional.of(
          sql.topBits(key, scope.bits())
              + " in ("
              + IntStream.range(0, scope.size())
                  .mapToObj(i -> Long.toString(scope.id(i)))
                  .collect(joining(", "))
              + ")");
    }
    int bits = Math.min(scope.bits(), sql.flagBits());
    char[] flags = "0".repeat(1 << bits).toCharArray();
    for (int i = 0; i < scope.size(); i++) {
      flags[(int) (scope.id(i) >> (scope.bits() - bits))] = '1';
    }
    return Optional.of(sql.flagged(new String(flags), sql.topBits(key, bits)));
  }
}
