package dev.lockstep.platforms.repair;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.lockstep.model.Both;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Engine;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The table under repair, and the source's values as it would store them. */
final class Target {
  /** How text is shown that its charset, or MySQL, cannot decode. */
  private static final Pattern UNDECODED =
      Pattern.compile("(?s).*[?\uFFFD].* \\[\\w+ \\p{XDigit}+]|\\[not \\S+: \\p{XDigit}+]");

  final Engine engine;
  final RepairDialect sql;
  final Dialect dialect;
  final Plan plan;
  final Description description;

  /** The positions of the columns that identify a row. */
  final List<Integer> key;

  final List<Integer> all;

  Target(Engine engine, Plan plan, Description description) {
    this.engine = engine;
    this.plan = plan;
    this.description = description;
    sql =
        engine
            .repairDialect()
            .orElseThrow(
                () -> new Problem("a file cannot be repaired by SQL; --out lists its differences"));
    dialect = engine.dialect();
    all = plan.shownPositions();
    key = plan.identifyingPositions();
    all.forEach(i ->
        obstacle(i)
            .ifPresent(why -> {
              throw new Problem(
                  "there can be no repair script, as " + plan.pairs().get(i).name() + " " + why);
            }));
  }

  String name() {
    return dialect.table(description.table());
  }

  Column column(int position) {
    return plan.pairs().get(position).columns().target();
  }

  String quoted(int position) {
    return dialect.quote(column(position).name());
  }

  String value(int position, List<Value> row) {
    return sql.value(description.table(), column(position), stored(position, row.get(position)));
  }

  /**
   * That a row has another's values in these columns. A collation may let in 'A ' for 'a', but not
   * beside a primary key.
   */
  String condition(List<Integer> positions, List<Value> row) {
    List<String> conditions = new ArrayList<>();
    for (int i : positions) {
      Column column = column(i);
      Value value = stored(i, row.get(i));
      if (value instanceof Value.Null) {
        conditions.add(quoted(i) + " is null");
        continue;
      }
      String literal = sql.value(description.table(), column, value);
      if (column.holdsText() && value instanceof Value.Text text) {
        conditions.add(dialect.operand(column) + " = " + literal);
        engine
            .hashDialect()
            .filter(_ -> !plan.tables().target().indexed())
            .ifPresent(exact -> conditions.add(exact.is(column, text.text())));
      } else {
        conditions.add(sql.is(column, value, literal));
      }
    }
    return conditions.isEmpty() ? "1 = 1" : String.join(" and ", conditions);
  }

  /** The check's filter, outside which no row is touched. */
  Optional<String> filter() {
    return Optional.ofNullable(plan.scan(Side.TARGET, false).where());
  }

  /** The columns to which a row that is written anew gives no value. */
  List<String> uncompared() {
    Set<String> compared = all.stream().map(i -> column(i).name()).collect(Collectors.toSet());
    return description.columns().stream()
        .map(Column::name)
        .filter(name -> !compared.contains(name))
        .toList();
  }

  /** From the kind as which a pair is compared, to the target column's own. */
  Value stored(int position, Value value) {
    Kind kind = plan.pairs().get(position).kind();
    Both<Column> columns = plan.pairs().get(position).columns();
    if (value instanceof Value.Text text
        && Stream.of(columns.source(), columns.target())
            .anyMatch(it -> it.charset() != null || it.type().contains(" collate "))
        && UNDECODED.matcher(text.text()).matches()) {
      throw new Problem(
          "there can be no repair script, as "
              + columns.source().name()
              + " holds bytes that are no Unicode text");
    }
    Column column = column(position);
    if (kind == Kind.BINARY
        && column.family() != Family.BINARY
        && value instanceof Value.Text shown) {
      String hex = shown.text().substring(2);
      return new Value.Text(
          column.family() == Family.UUID
              ? hex.replaceFirst("(.{8})(.{4})(.{4})(.{4})", "$1-$2-$3-$4-")
              : new String(HexFormat.of().parseHex(hex), UTF_8));
    }
    if (column.holdsText() && !(value instanceof Value.Null)) {
      return new Value.Text(requireNonNull(value.show(kind)));
    }
    if (kind == Kind.INSTANT
        && column.family() != Family.INSTANT
        && value instanceof Value.Moment moment) {
      int offset =
          ZoneId.of(description.zone())
              .getRules()
              .getOffset(Instant.ofEpochSecond(moment.second()))
              .getTotalSeconds();
      return new Value.Moment(moment.second() + offset, moment.micro());
    }
    return value;
  }

  private Optional<String> obstacle(int position) {
    Plan.Pair pair = plan.pairs().get(position);
    Column column = column(position);
    if (plan.masks(position)) {
      return Optional.of("is masked");
    }
    if (pair.loosened() != null) {
      return Optional.of("is read with " + pair.loose().text() + ", and so not as it is stored");
    }
    if (column.sql() != null || column.charset() != null) {
      return Optional.of(
          "is read from the target through " + (column.sql() != null ? "SQL" : "a charset"));
    }
    if (key.contains(position) && column.holdsText() && pair.kind() != Kind.TEXT) {
      return Optional.of(
          "is text on the target whose spelling is not known, and so cannot find a row");
    }
    boolean inexact =
        key.contains(position)
            && column.holdsText()
            && engine.hashDialect().isEmpty()
            && !plan.tables().target().indexed();
    return Optional.of(
            "is text in a key that no primary key backs, and this engine's collation may match"
                + " other rows by it")
        .filter(_ -> inexact);
  }
}
