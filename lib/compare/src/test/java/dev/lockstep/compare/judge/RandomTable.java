package dev.lockstep.compare.judge;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Numbers;
import dev.lockstep.model.value.Times;
import dev.lockstep.model.value.Value;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A table with a column of each kind, whose rows a seed decides. */
final class RandomTable {
  static final List<Column> COLUMNS =
      List.of(
          new Column("id", "bigint", Family.EXACT),
          new Column("code", "text", Family.TEXT),
          new Column("amount", "decimal(14,4)", Family.EXACT),
          new Column("quantity", "int", Family.EXACT),
          new Column("rate", "double", Family.DOUBLE),
          new Column("flag", "boolean", Family.EXACT),
          new Column("name", "text", Family.TEXT),
          new Column("note", "text", Family.TEXT),
          new Column("status", "text", Family.TEXT),
          new Column("channel", "text", Family.TEXT),
          new Column("day", "date", Family.DATE),
          new Column("created", "timestamp", Family.TIMESTAMP),
          new Column("seen", "timestamptz", Family.INSTANT),
          new Column("clock", "time", Family.TIME),
          new Column("payload", "bytea", Family.BINARY),
          new Column("doc", "json", Family.JSON));

  private static final List<String> WORDS =
      List.of(
          "Harbour", "stone", "Zürich", "São", "北京市", "数据仓库", "Málaga", "river", "O'Neil", "Market",
          "lane", "深圳", "Østre", "hill");
  private static final long FIRST_SECOND =
      LocalDate.of(2026, 1, 1).toEpochDay() * Times.SECONDS_A_DAY;

  private RandomTable() {}

  static int column(String name) {
    return COLUMNS.stream().map(Column::name).toList().indexOf(name);
  }

  static List<List<Value>> rows(Random random, int count) {
    return IntStream.range(0, count).mapToObj(id -> row(random, id, count)).toList();
  }

  static List<Value> row(Random random, int id, int count) {
    long day = FIRST_SECOND + 365L * id / count * Times.SECONDS_A_DAY;
    return List.of(
        number(BigDecimal.valueOf(id)),
        new Value.Text("Ref-" + Integer.toString(id * 7919 + 36, 36)),
        orNull(random, number(BigDecimal.valueOf(random.nextInt(90_000_000) - 9_000_000, 4))),
        orNull(random, number(BigDecimal.valueOf(1 + random.nextInt(40)))),
        new Value.Real(random.nextGaussian() * 100),
        orNull(random, number(BigDecimal.valueOf(random.nextInt(2)))),
        new Value.Text(words(random, 2 + random.nextInt(5))),
        orNull(random, new Value.Text(words(random, random.nextInt(4)))),
        new Value.Text(List.of("New", "Paid", "Shipped", "Returned").get(random.nextInt(4))),
        new Value.Text("APP" + random.nextInt(6)),
        new Value.Moment(day, 0),
        new Value.Moment(day + random.nextInt(Times.SECONDS_A_DAY), random.nextInt(1_000_000)),
        orNull(
            random,
            new Value.Moment(
                FIRST_SECOND + random.nextInt(31_000_000), random.nextInt(1000) * 1000)),
        new Value.Moment(random.nextInt(Times.SECONDS_A_DAY), random.nextInt(1_000_000)),
        new Value.Text(
            "\\x"
                + random
                    .ints(1 + random.nextInt(5))
                    .mapToObj(HexFormat.of()::toHexDigits)
                    .collect(joining())),
        orNull(random, new Value.Text("{\"n\":" + random.nextInt(1000) + "}")));
  }

  static Value number(BigDecimal number) {
    return new Value.Decimal(Numbers.canonical(number));
  }

  /**
   * Damage with no pattern: another value, a wrong character, digit or moment, or now and then
   * NULL.
   */
  static Value corrupt(Random random, int column, Value value) {
    Kind kind = Kind.of(COLUMNS.get(column).family());
    int way = random.nextInt(20);
    if (way == 0) {
      return Value.Null.VALUE;
    }
    if (way < 10
        && kind == Kind.TEXT
        && value instanceof Value.Text text
        && !text.text().isEmpty()) {
      var edited = new StringBuilder(text.text());
      int at = random.nextInt(edited.length());
      char other = (char) (' ' + random.nextInt(95));
      return new Value.Text(
          (way < 3
                  ? edited.deleteCharAt(at)
                  : way < 5 ? edited.insert(at, other) : edited.replace(at, at + 1, "" + other))
              .toString());
    }
    if (way < 10 && value instanceof Value.Decimal decimal && column != column("flag")) {
      return number(
          decimal
              .number()
              .add(
                  BigDecimal.valueOf(
                      random.nextInt(19) - 9, random.nextInt(decimal.number().scale() + 1))));
    }
    if (way < 10 && value instanceof Value.Moment moment && kind != Kind.TIME) {
      long unit = kind == Kind.DATE ? Times.SECONDS_A_DAY : List.of(1, 60, 3600).get(way % 3);
      return new Value.Moment(moment.second() + unit * (random.nextInt(41) - 20), moment.micro());
    }
    return row(random, random.nextInt(100_000), 100_000).get(column);
  }

  private static Value orNull(Random random, Value value) {
    return random.nextInt(7) == 0 ? Value.Null.VALUE : value;
  }

  private static String words(Random random, int count) {
    return random.ints(count, 0, WORDS.size()).mapToObj(WORDS::get).collect(joining(" "));
  }
}
