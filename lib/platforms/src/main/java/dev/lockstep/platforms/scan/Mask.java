package dev.lockstep.platforms.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.Problem;
import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.config.Masking;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.config.Rules;
import dev.lockstep.model.measure.ColumnMetrics;
import dev.lockstep.model.measure.DigestCursor;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Method;
import dev.lockstep.model.plan.Role;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Secrecy;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.rule.Tally;
import dev.lockstep.model.value.Cells;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Tolerance;
import dev.lockstep.model.value.Veiled;
import dev.lockstep.platforms.file.FileUrl;
import dev.lockstep.platforms.row.Row;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A scan that its platform's masking allows, and what keeps its masked values in the collector.
 * Every hash begins with a salt, and a value is shown as a token. Both come from the collectors'
 * key and the plan's id, so no dictionary can be made for them without the key.
 */
public final class Mask {
  private static final int SALT_BYTES = 16;
  private static final int TOKEN_BYTES = 8;

  private final Scan scan;
  private final int tolerant;
  private final boolean quiet;
  private final String salt;
  private final byte[] tokenKey;

  private Mask(Scan scan, boolean quiet, @Nullable String key) {
    this.scan = scan;
    tolerant = scan.count(Role.TOLERANT);
    this.quiet = quiet;
    // The salt goes into SQL, and so into the platform's logs. It must not unlock the tokens.
    salt =
        key == null
            ? ""
            : HexFormat.of().formatHex(derive(key, "rows of " + scan.planId()), 0, SALT_BYTES);
    tokenKey = key == null ? new byte[0] : derive(key, "values of " + scan.planId());
  }

  static Mask none(Scan scan) {
    return new Mask(scan, false, null);
  }

  /**
   * Throws if the scan would give away what the platform masks, or what it says itself is masked.
   */
  public static Mask of(PlatformConfig config, Scan scan) {
    Masking masking = config.masking();
    if (!masking.masksAny() && scan.masked().isEmpty()) {
      return none(scan);
    }
    TableName table = TableName.parse(scan.table().reference());
    for (int i = 0; i < scan.fields().size(); i++) {
      Scan.Field field = scan.fields().get(i);
      boolean shown =
          !scan.masked().contains(i)
              || (field.role() == Role.TOLERANT && !scan.noise().containsKey(i))
              || scan.hash().method() != Method.MD5;
      boolean guarded = masking.masks(table, field.column().name());
      Tolerance kept = scan.noise().get(i);
      // Closely packed numbers could be chained into their order, so the platform must allow it.
      boolean chained =
          kept != null
              && (!Veiled.keep(kept)
                  || (guarded
                      && !config.defaults().tolerates(field.column(), kept)
                      && (!kept.onlyNoise()
                          || Kind.of(field.column().family()) != Kind.FLOAT
                          || FileUrl.isPath(config.login().url()))));
      if ((shown || chained) && (scan.masked().contains(i) || guarded)) {
        throw refusal(config, field.column());
      }
      // These names go into SQL as they stand.
      Stream.of(field.xorMd5(), field.encoding(), field.column().charset())
          .filter(Objects::nonNull)
          .forEach(Rules::charset);
    }
    List<Tally> tallies = scan.table().tallies();
    Stream.concat(
            scan.table().sliceColumns().stream(),
            tallies.stream().flatMap(it -> it.shown().stream()).map(Scan.Field::column))
        .filter(column -> masking.masks(table, column.name()))
        .findFirst()
        .ifPresent(column -> {
          throw refusal(config, column);
        });
    // Which of its keys a sample takes would give away their remainders.
    if (scan.table().sample() != null
        && scan.table().sample().byValue()
        && scan.masked().contains(0)) {
      throw refusal(config, scan.fields().getFirst().column());
    }
    tallies.stream()
        .flatMap(it -> it.fields().stream())
        .map(it -> it.column().charset())
        .filter(Objects::nonNull)
        .forEach(Rules::charset);
    Stream.of(
            scan.table().filters().stream(),
            scan.columns().stream().map(Column::sql),
            tallies.stream()
                .flatMap(it ->
                    it.work() instanceof Tally.Query query
                        ? Stream.of(query.sql())
                        : it.filters().stream()))
        .flatMap(texts -> texts)
        .filter(Objects::nonNull)
        .forEach(sql -> checkSql(config, sql));
    if (!scan.masked().isEmpty() && masking.key() == null) {
      throw new Problem(
          "a column is masked, so the config of the collector of "
              + config.name()
              + " needs a mask_key");
    }
    return new Mask(scan, true, scan.masked().isEmpty() ? null : masking.key());
  }

  public static void checkSql(PlatformConfig config, String sql) {
    if (!config.masking().runs(sql)) {
      throw new Problem(
          config.name()
              + " masks columns, so it runs a filter, a query or a column's SQL only if its"
              + " trusted_sql lists that text");
    }
  }

  public static Secrecy secrecy(PlatformConfig config, TableName table, List<Column> columns) {
    String key = config.masking().key();
    return new Secrecy(
        columns.stream()
            .map(Column::name)
            .filter(name -> config.masking().masks(table, name))
            .toList(),
        key == null ? null : HexFormat.of().formatHex(derive(key, "id"), 0, TOKEN_BYTES));
  }

  /** For a further reading under a scan that has been allowed. It takes no digests. */
  Mask over(Scan other) {
    return new Mask(other, quiet, null);
  }

  Scan scan() {
    return scan;
  }

  String salt() {
    return salt;
  }

  /** Of a masked column, only the count of NULLs stays. */
  List<ColumnMetrics> conceal(List<ColumnMetrics> metrics) {
    List<ColumnMetrics> shown = new ArrayList<>(metrics);
    if (!metrics.isEmpty()) {
      scan.masked()
          .forEach(i ->
              shown.set(
                  i,
                  new ColumnMetrics(metrics.get(i).nulls(), 0, BigDecimal.ZERO, null, null, null)));
    }
    return shown;
  }

  /** Writes the cells of a row with this key hash as others may see them. */
  void show(Row row, long key, boolean abridged, ByteWriter out) {
    show(row, 0, 0, key, abridged, out);
  }

  /**
   * Writes the sized part of a digest that is about tolerant columns.
   *
   * @param cell where they start in the row
   */
  void writeTolerant(Row row, int cell, long key, long exact, ByteWriter out) {
    if (scan.noise().isEmpty()) {
      DigestCursor.writeTolerant(
          out, exact, row.array(), row.start(cell), row.start(cell + tolerant));
    } else {
      var cells = new ByteWriter();
      show(row, cell, scan.fields().size() - tolerant, key, false, cells);
      DigestCursor.writeTolerant(out, exact, cells.array(), 0, cells.size());
    }
  }

  /** The fields from the first on, which stand in the row from this cell on. */
  private void show(Row row, int cell, int first, long key, boolean abridged, ByteWriter out) {
    for (int i = first; i < scan.fields().size(); i++) {
      int from = row.start(cell + i - first);
      int to = row.start(cell + i - first + 1);
      if (scan.masked().contains(i) && row.array()[from] != Cells.NULL) {
        Cells.putOdd(out, token(i, Arrays.copyOfRange(row.array(), from, to), key));
      } else if (abridged) {
        Cells.abridge(row.array(), from, to, scan.fields().get(i).kind(), out);
      } else {
        out.put(row.array(), from, to - from);
      }
    }
  }

  /** Equal values of one column end alike. Nearness shows only among the rows of one key. */
  private String token(int field, byte[] cell, long key) {
    Tolerance noise = scan.noise().get(field);
    return "[masked "
        + (noise == null
            ? ""
            : Veiled.cells(
                Cells.read(new ByteReader(cell), Kind.FLOAT),
                noise,
                place -> secretHash(~field, (key + " " + place).getBytes(UTF_8))))
        + HexFormat.of().toHexDigits(secretHash(field, cell))
        + "]";
  }

  private long secretHash(int purpose, byte[] bytes) {
    var message = new ByteWriter();
    message.putInt(purpose);
    message.put(bytes, 0, bytes.length);
    return new ByteReader(hmac(tokenKey, message.copy())).getLong();
  }

  void quietly(Runnable reading) {
    quietly(
        quiet,
        () -> {
          reading.run();
          return true;
        });
  }

  /** A server's or a driver's words for a failure may quote a value, or the query with its salt. */
  public static <T> T quietly(boolean quiet, Supplier<T> reading) {
    try {
      return reading.get();
    } catch (RuntimeException e) {
      if (!quiet) {
        throw e;
      }
      Problem problem = Problem.of(e);
      throw new Problem(
          problem.failure().reason(),
          "the details are withheld, as they may quote a masked value",
          problem.passing());
    }
  }

  private static Problem refusal(PlatformConfig config, Column column) {
    return new Problem(
        config.name() + " masks " + column.name() + ", and refuses a task that would show it");
  }

  private static byte[] derive(String key, String purpose) {
    return hmac(key.getBytes(UTF_8), purpose.getBytes(UTF_8));
  }

  private static byte[] hmac(byte[] key, byte[] message) {
    return new org.apache.commons.codec.digest.HmacUtils(
            org.apache.commons.codec.digest.HmacAlgorithms.HMAC_SHA_256, key)
        .hmac(message);
  }
}
