package dev.lockstep.platforms.tally;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Words;
import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Slicing;
import dev.lockstep.model.rule.SliceParameter;
import dev.lockstep.model.rule.Tallied;
import dev.lockstep.model.rule.Tally;
import dev.lockstep.model.time.DayFormat;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Piecewise;
import dev.lockstep.platforms.pushdown.SqlKey;
import dev.lockstep.platforms.scan.RowSource;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a rule's own SQL. It goes inside a select, where no engine lets it write, on a session that
 * only reads.
 */
public final class UserQuery {
  private static final String ALIAS = "lockstep_q";

  private UserQuery() {}

  public static Tallied run(RowSource source, Tally.Query query, @Nullable String label) {
    if (source.engine() instanceof Piecewise) {
      throw new Problem(
          "a rule's sql needs a database, and " + source.scan().table().reference() + " is a file");
    }
    Dialect dialect = source.engine().dialect();
    String sql =
        SliceParameter.occursIn(query.sql())
            ? SliceParameter.replace(query.sql(), literal(source, label))
            : query.sql();
    // The line break ends a comment in the user's SQL.
    String from = " from (" + sql + "\n) " + ALIAS;
    List<Column> columns = new ArrayList<>();
    List<List<@Nullable String>> rows = new ArrayList<>();
    source.run(session -> {
      // Hive puts the alias in front.
      List<String> names =
          session.labels("select *" + from + " where 1 = 0").stream()
              .map(name -> name.replaceFirst("^" + ALIAS + "\\.", ""))
              .toList();
      check(names, query);
      for (String name : names) {
        columns.add(
            source
                .engine()
                .catalog()
                .result(
                    session,
                    name,
                    "select " + dialect.quote(name) + " as v" + from + " where 1 = 0"));
      }
      columns.stream()
          .filter(it -> it.family() == Family.UNREADABLE)
          .findFirst()
          .ifPresent(it -> {
            throw new Problem(
                "a rule's sql gives " + it.name() + " as " + it.type() + ", which cannot be read");
          });
      List<Scan.Field> fields = columns.stream().map(Scan.Field::of).toList();
      // A date, a timestamp at its midnight and that instant in UTC must read alike.
      List<Scan.Field> shown =
          columns.stream()
              .map(it ->
                  Kind.of(it.family()).temporal() && it.family() != Family.TIME
                      ? it.as(it.type(), Family.DATE)
                      : it)
              .map(Scan.Field::of)
              .toList();
      var key = new Key(shown, new ArrayList<>(shown));
      var cells = new ByteWriter();
      source.select(
          session,
          fields,
          from,
          row -> {
            key.write(row, cells);
            rows.add(key.show(new ByteReader(cells.array()), false));
            if (rows.size() > Tally.MOST_GROUPS) {
              throw new Problem(
                  "a rule's sql may give up to " + Words.number(Tally.MOST_GROUPS) + " rows");
            }
          });
    });
    return new Tallied.Result(columns, rows);
  }

  private static void check(List<String> names, Tally.Query query) {
    if (names.stream().map(Names::fold).distinct().count() < names.size()
        || names.stream().anyMatch(name -> name.matches("(_col\\d+)?"))) {
      throw new Problem("give each column of a rule's sql a name of its own, with AS");
    }
    names.stream()
        .filter(name -> query.masked().stream().anyMatch(name::equalsIgnoreCase))
        .findFirst()
        .ifPresent(name -> {
          throw new Problem("a rule's sql gives " + name + ", which is masked");
        });
  }

  private static String literal(RowSource source, @Nullable String label) {
    if (label == null) {
      throw new Problem("a rule's sql has :slice, so its batch needs a slice");
    }
    Slicing slicing = source.scan().table().slicing();
    Value value = slicing == null ? new Value.Text(label) : slicing.parameter(label);
    boolean day = value instanceof Value.Moment && DayFormat.ISO.read(label).isPresent();
    return source
        .engine()
        .dialect()
        .literal(
            day
                ? new Column("", "date", Family.DATE)
                : value instanceof Value.Moment
                    ? new Column("", "timestamp", Family.TIMESTAMP)
                    : SqlKey.text("").column(),
            value);
  }
}
