package dev.lockstep.platforms.pushdown;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.value.Cells;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Times;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.engine.Engine;
import dev.lockstep.platforms.engine.HashDialect;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Some fields as columns by which SQL groups and joins rows just as Java tells them apart, whatever
 * their collation.
 */
public final class SqlKey {
  private final HashDialect sql;
  private final List<Scan.Field> given;

  /**
   * For each field, what is equal only for equal values; and what it is read back from, which may
   * be the same.
   */
  private final List<Column> identities = new ArrayList<>();

  private final List<Column> readable = new ArrayList<>();

  public SqlKey(Engine engine, ZoneId zone, List<Scan.Field> fields) {
    sql = engine.hashDialect().orElseThrow();
    given = fields;
    for (Scan.Field field : fields) {
      Column column = field.column();
      String name = "lockstep_k" + identities.size();
      Column identity =
          isItsOwnIdentity(field)
              ? column.named(name).withSql(sql.dialect().quote(column.name()))
              : text(name).column().withSql(identity(engine, zone, field));
      identities.add(identity);
      readable.add(field.kind() == Kind.TEXT ? sql.readable(column).named(name + "r") : identity);
    }
  }

  /** A column of text that a query makes. */
  public static Scan.Field text(String name) {
    return Scan.Field.of(new Column(name, "text", Family.TEXT));
  }

  /** Of what is not its own identity. Where texts do not compare by their bytes, their MD5 does. */
  public static String identity(Engine engine, ZoneId zone, Scan.Field field) {
    HashDialect sql = engine.hashDialect().orElseThrow();
    Column column = field.column();
    return switch (field.kind()) {
      case TEXT -> sql.joinsAnyText() ? sql.text(column) : sql.md5Hex(column, column.encoding());
      case BINARY -> sql.hex(column);
      default -> new SqlRowText(engine, zone, "").spelt(field);
    };
  }

  /** The select list that makes its columns. */
  public String definitions() {
    return columns().map(it -> it.sql() + " as " + it.name()).collect(joining(", "));
  }

  public String names() {
    return columns().map(Column::name).collect(joining(", "));
  }

  /** Those by which two keys are joined. */
  public List<String> identities() {
    return identities.stream().map(Column::name).toList();
  }

  /** That none of its fields is NULL. */
  public List<String> present() {
    return given.stream()
        .map(it -> sql.dialect().quote(it.column().name()) + " is not null")
        .toList();
  }

  /** What to select, for {@link #read}. */
  public List<Scan.Field> fields() {
    return IntStream.range(0, given.size())
        .mapToObj(i ->
            isItsOwnIdentity(given.get(i))
                ? given.get(i).with(readable.get(i).withSql(null))
                : Scan.Field.of(readable.get(i).withSql(null)))
        .toList();
  }

  public List<Value> read(ByteReader in) {
    List<Value> values = new ArrayList<>();
    for (Scan.Field field : given) {
      Value value = Cells.read(in, Kind.TEXT);
      values.add(
          value instanceof Value.Text(String text) && !isItsOwnIdentity(field)
              ? decode(text, field.kind())
              : value);
    }
    return values;
  }

  private static boolean isItsOwnIdentity(Scan.Field field) {
    return field.kind() == Kind.NUMBER
        || (field.loosened() == null
            && EnumSet.of(Family.DATE, Family.TIMESTAMP, Family.INSTANT)
                .contains(field.column().family()));
  }

  private Stream<Column> columns() {
    return Stream.concat(identities.stream(), readable.stream()).distinct();
  }

  private static Value decode(String text, Kind kind) {
    if (kind == Kind.TEXT || kind == Kind.BINARY) {
      return Cells.shown(
          kind == Kind.TEXT ? text.getBytes(UTF_8) : HexFormat.of().parseHex(text), kind);
    }
    if (text.isEmpty()) {
      return Value.Null.VALUE;
    }
    if (text.startsWith("?")) {
      return new Value.Text(text.substring(1));
    }
    return kind == Kind.FLOAT
        ? new Value.Real(Double.longBitsToDouble(Long.parseLong(text)))
        : Times.ofSeconds(new BigDecimal(text).movePointLeft(6));
  }
}
