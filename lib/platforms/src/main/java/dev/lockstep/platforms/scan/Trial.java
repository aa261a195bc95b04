package dev.lockstep.platforms.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Both;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.measure.Buckets;
import dev.lockstep.model.measure.ColumnMetrics;
import dev.lockstep.model.measure.Look;
import dev.lockstep.model.measure.Measurement;
import dev.lockstep.model.measure.Scope;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Hash;
import dev.lockstep.model.plan.Loose;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.plan.Role;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Numbers;
import dev.lockstep.platforms.digest.Spill;
import dev.lockstep.platforms.engine.Engine;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.Known;
import dev.lockstep.platforms.engine.Sessions;
import dev.lockstep.platforms.row.CellWriter;
import dev.lockstep.platforms.row.Row;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Measures a table of literals as a check would, and holds the result against Java's. */
public final class Trial {
  /** A column of known values, and the rules under which it is tried. */
  public record Case(
      Known known, Kind kind, Loose loose, @Nullable String xorMd5, String encoding) {
    public static Case of(Known known) {
      return new Case(
          known, Kind.of(known.column().family()), Loose.EXACT, null, known.column().encoding());
    }

    public Case loosened(Loose other) {
      return new Case(known, kind, other, xorMd5, encoding);
    }

    /** With the classic checksum, and any hash of single cells, in this charset. */
    public Case in(String charset) {
      return new Case(known, kind, loose, charset, charset);
    }

    /** With these texts, read as values of another kind. */
    public Case spelling(Kind other, List<String> texts) {
      return new Case(
          new Known(known.column(), texts, known.literal()), other, loose, null, encoding);
    }

    public Case only(String value) {
      return new Case(known.only(value), kind, loose, xorMd5, encoding);
    }
  }

  private final Sessions sessions;
  private final Engine engine;
  private final List<Case> cases = new ArrayList<>();
  private final int rows;
  private final Scan scan;

  /**
   * With {@link Hash#XXH3}, the rows are streamed. The last row repeats the first, and the one
   * before it is all NULLs.
   *
   * @param integers the type of the key
   * @param thorough whether to try the queries for repeated keys and closer looks too
   */
  public Trial(Sessions sessions, Known integers, List<Case> tried, Hash hash, boolean thorough) {
    this.sessions = sessions;
    engine = sessions.engine();
    rows = tried.stream().mapToInt(it -> it.known().values().size()).max().orElse(0) + 2;
    List<String> keys = IntStream.range(0, rows - 1).mapToObj(Integer::toString).toList();
    cases.add(Case.of(new Known(integers.column(), keys, integers.literal())));
    cases.addAll(tried);
    boolean pushesDown = hash != Hash.XXH3;
    List<Scan.Field> fields = new ArrayList<>();
    for (Case each : cases) {
      Column column = each.known().column().named("c" + fields.size());
      Kind kind = each.kind();
      Role role = fields.isEmpty() ? Role.KEY : Role.EXACT;
      // The partner's charset decides the encoding, as in a plan.
      var pair =
          new Plan.Pair(
              new Both<>(column, column.withCharset(each.encoding())),
              kind,
              role,
              null,
              each.xorMd5(),
              each.loose());
      fields.add(pair.field(Side.SOURCE, hash, new Both<>(pushesDown, false)));
    }
    var table =
        Plan.Table.whole("known values", Streaming.FORBID, thorough && pushesDown, pushesDown);
    scan = new Scan("", hash, table, fields, true, true, List.of(), Map.of(), false);
  }

  /** What went wrong, if anything did. A fault that may pass is thrown, since it proves nothing. */
  public Optional<String> fault() {
    var source = new RowSource(sessions, ZoneOffset.UTC, Mask.none(scan), literals());
    try (Measured measured = Measured.scan(source, List.of()).get(0)) {
      return compare(source, measured.measurement());
    } catch (Problem e) {
      if (e.passing()) {
        throw e;
      }
      return Optional.of(requireNonNullElse(e.failure().detail(), e.getMessage()));
    } catch (IllegalArgumentException
        | IndexOutOfBoundsException
        | ArithmeticException
        | DateTimeException e) {
      return Optional.of("its answer cannot be read: " + e);
    }
  }

  private Optional<String> compare(RowSource source, Measurement found) {
    var totals = new SliceTotals(source.mask(), new Spill(), new Spill());
    var row =
        new Row(
            scan.fields().stream().map(it -> it.with(it.column().withCharset(null))).toList(),
            ZoneOffset.UTC);
    for (int r = 0; r < rows; r++) {
      for (int c = 0; c < cases.size(); c++) {
        write(value(r, c), scan.fields().get(c).kind(), row.cell(c));
      }
      totals.add(row);
    }
    Measurement right = totals.measurement(found.measuredAt());
    totals.closeKeys();
    totals.digests().close();
    if (!Arrays.equals(found.buckets().encode(), right.buckets().encode())) {
      return Optional.of(
          scan.table().pushesDown() ? "its hash is not Java's" : "it is read as another value");
    }
    for (int c = 0; c < cases.size(); c++) {
      Kind kind = scan.fields().get(c).kind();
      if (!comparable(found.metrics().get(c), kind)
          .equals(comparable(right.metrics().get(c), kind))) {
        return Optional.of("its totals are not Java's");
      }
    }
    if (found.repeats() != right.repeats()) {
      return Optional.of("it miscounts repeated keys");
    }
    if (scan.table().countsRepeats()) {
      Scope half = Scope.ALL.split(Buckets.FIRST_BITS).filter(i -> i % 2 == 0);
      Buckets some = new SqlTotals(source, List.of()).split(new Look.Split(half, rows, 0));
      if (!Arrays.equals(some.encode(), totals.buckets().within(half).encode())) {
        return Optional.of("it selects other buckets than those asked for");
      }
    }
    return Optional.empty();
  }

  /** SQL rounds a sum of floats. */
  private static List<String> comparable(ColumnMetrics metrics, Kind kind) {
    return Stream.of(
            BigDecimal.valueOf(metrics.nulls()),
            BigDecimal.valueOf(metrics.irregular()),
            kind == Kind.FLOAT ? null : metrics.sum(),
            metrics.min(),
            metrics.max(),
            metrics.xorMd5())
        .map(number -> number == null ? "" : Numbers.show(number))
        .toList();
  }

  private static void write(@Nullable String value, Kind kind, CellWriter cell) {
    if (value == null) {
      cell.absent();
    } else {
      byte[] bytes = kind == Kind.BINARY ? HexFormat.of().parseHex(value) : value.getBytes(UTF_8);
      cell.text(bytes, 0, bytes.length);
    }
  }

  private @Nullable String value(int row, int column) {
    List<String> values = cases.get(column).known().values();
    int index = row % (rows - 1);
    return index < values.size() ? values.get(index) : null;
  }

  /** A NULL takes its type from a branch that is never taken. */
  private String literals() {
    List<String> selects = new ArrayList<>();
    for (int r = 0; r < rows; r++) {
      List<String> cells = new ArrayList<>();
      for (int c = 0; c < cases.size(); c++) {
        Known known = cases.get(c).known();
        String value = value(r, c);
        cells.add(
            (value == null
                    ? "case when 1 = 0 then "
                        + known.literal().apply(known.values().get(0))
                        + " end"
                    : known.literal().apply(value))
                + " as "
                + engine.dialect().quote("c" + c));
      }
      selects.add("select " + String.join(", ", cells) + engine.dialect().fromOneRow());
    }
    String union = "(" + String.join(" union all ", selects) + ") known";
    // Without the limit, a lake's planner would work out every hash itself, once for each row.
    return engine.hashDialect().filter(HashDialect::startsSlowly).isPresent()
        ? "(select * from " + union + " limit " + rows + ") known"
        : union;
  }
}
