package dev.lockstep.compare.judge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.CauseKind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What migrations do to cells, written apart from the code that recognises it. */
final class Faults {
  /** A change to the values of one column. */
  record Fault(CauseKind kind, String column, UnaryOperator<Value> change) {}

  private static final Charset GBK = Charset.forName("GBK");

  private Faults() {}

  static <T> T oneOf(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  static Fault of(CauseKind kind, Random random) {
    return oneOf(
        random,
        switch (kind) {
          case TIME_SHIFT -> shifts(random);
          case TIME_PRECISION -> precisions(random);
          case ROUNDING -> {
            int scale = random.nextInt(4);
            RoundingMode mode =
                oneOf(
                    random,
                    List.of(RoundingMode.HALF_UP, RoundingMode.DOWN, RoundingMode.HALF_EVEN));
            yield numbers(kind, List.of("amount", "rate"), n -> n.setScale(scale, mode));
          }
          case SCALE -> {
            var factor =
                new BigDecimal(
                    oneOf(random, List.of("100", "0.01", "1000", "1.13", "60", "0.5", "2.54")));
            yield numbers(kind, List.of("amount", "rate", "quantity"), factor::multiply);
          }
          case SIGN ->
              numbers(
                  kind,
                  List.of("amount", "rate"),
                  random.nextBoolean() ? BigDecimal::negate : BigDecimal::abs);
          case TRUNCATION -> cuts(8 + random.nextInt(12));
          case PADDING ->
              texts(
                  kind,
                  List.of("name", "status", "note"),
                  oneOf(
                      random,
                      List.<UnaryOperator<String>>of(
                          s -> s + " ".repeat(Math.max(0, 60 - s.length())),
                          s -> " " + s,
                          s -> s + "\r")));
          case CASE ->
              texts(
                  kind,
                  List.of("name", "status", "note"),
                  random.nextBoolean()
                      ? s -> s.toUpperCase(Locale.ROOT)
                      : s -> s.toLowerCase(Locale.ROOT));
          case ENCODING ->
              texts(
                  kind,
                  List.of("name", "note"),
                  oneOf(
                      random,
                      List.<UnaryOperator<String>>of(
                          s -> new String(s.getBytes(UTF_8), ISO_8859_1),
                          s -> new String(s.getBytes(UTF_8), Charset.forName("windows-1252")),
                          s -> new String(s.getBytes(UTF_8), GBK),
                          s -> new String(s.getBytes(GBK), UTF_8),
                          s -> new String(s.getBytes(ISO_8859_1), ISO_8859_1))));
          case NULL_VS_EMPTY ->
              List.of(
                  replacing(kind, "note", new Value.Text(""), Value.Null.VALUE),
                  replacing(kind, "note", Value.Null.VALUE, new Value.Text("")));
          case NULL_DEFAULT ->
              List.of(
                  replacing(kind, "note", Value.Null.VALUE, new Value.Text("N/A")),
                  replacing(kind, "amount", Value.Null.VALUE, RandomTable.number(BigDecimal.ZERO)),
                  replacing(kind, "flag", Value.Null.VALUE, RandomTable.number(BigDecimal.ZERO)),
                  replacing(kind, "seen", Value.Null.VALUE, new Value.Moment(0, 0)),
                  replacing(kind, "doc", Value.Null.VALUE, new Value.Text("{}")));
          case NULLED ->
              Stream.of("amount", "name", "day", "payload", "doc", "rate")
                  .map(column -> new Fault(kind, column, value -> Value.Null.VALUE))
                  .toList();
          case VALUE_MAPPING ->
              List.of(
                  replacing(kind, "status", new Value.Text("Paid"), new Value.Text("Settled")),
                  replacing(kind, "status", new Value.Text("Returned"), new Value.Text("New")),
                  replacing(
                      kind,
                      "quantity",
                      RandomTable.number(BigDecimal.ONE),
                      RandomTable.number(BigDecimal.valueOf(99))),
                  texts(kind, List.of("channel"), s -> "C" + (s.hashCode() % 10)).get(0));
          default -> throw new IllegalArgumentException(kind.label());
        });
  }

  private static List<Fault> shifts(Random random) {
    int seconds = oneOf(random, List.of(8 * 3600, -5 * 3600, 19_800, 20_700, -12_600, 3600));
    ZoneId zone =
        ZoneId.of(
            oneOf(
                random,
                List.of(
                    "Europe/Paris", "America/Toronto", "Australia/Melbourne", "Europe/Lisbon")));
    return List.of(
        times(CauseKind.TIME_SHIFT, "created", time -> time.plusSeconds(seconds)),
        times(CauseKind.TIME_SHIFT, "seen", time -> time.plusSeconds(seconds)),
        times(
            CauseKind.TIME_SHIFT,
            "created",
            time -> LocalDateTime.ofInstant(time.toInstant(ZoneOffset.UTC), zone)),
        times(
            CauseKind.TIME_SHIFT,
            "seen",
            time -> LocalDateTime.ofInstant(time.atZone(zone).toInstant(), ZoneOffset.UTC)),
        times(
            CauseKind.TIME_SHIFT,
            "clock",
            time -> time.plusSeconds(seconds).toLocalTime().atDate(LocalDate.EPOCH)),
        times(CauseKind.TIME_SHIFT, "day", time -> time.minusDays(1)));
  }

  private static List<Fault> precisions(Random random) {
    ChronoUnit unit =
        oneOf(random, List.of(ChronoUnit.MILLIS, ChronoUnit.SECONDS, ChronoUnit.MINUTES));
    return List.of(
        times(CauseKind.TIME_PRECISION, "created", time -> time.truncatedTo(unit)),
        times(CauseKind.TIME_PRECISION, "clock", time -> time.truncatedTo(unit)),
        times(
            CauseKind.TIME_PRECISION,
            "seen",
            time -> time.plusNanos(500_000_000).truncatedTo(ChronoUnit.SECONDS)),
        times(CauseKind.TIME_PRECISION, "created", time -> time.truncatedTo(ChronoUnit.DAYS)));
  }

  private static List<Fault> cuts(int length) {
    UnaryOperator<String> bytes =
        s -> new String(s.getBytes(UTF_8), 0, Math.min(length, s.getBytes(UTF_8).length), UTF_8);
    return Stream.of(
            texts(
                CauseKind.TRUNCATION,
                List.of("name"),
                s -> s.substring(0, Math.min(length, s.length()))),
            texts(CauseKind.TRUNCATION, List.of("name"), bytes),
            texts(CauseKind.TRUNCATION, List.of("name"), s -> bytes.apply(s).replace("\uFFFD", "")),
            texts(
                CauseKind.TRUNCATION,
                List.of("payload"),
                s -> s.substring(0, Math.min(2 + 2 * length, s.length()))))
        .flatMap(List::stream)
        .toList();
  }

  static Fault times(CauseKind kind, String column, UnaryOperator<LocalDateTime> change) {
    return new Fault(
        kind,
        column,
        value -> {
          if (!(value instanceof Value.Moment moment)) {
            return value;
          }
          LocalDateTime time =
              change.apply(
                  LocalDateTime.ofEpochSecond(
                      moment.second(), moment.micro() * 1000, ZoneOffset.UTC));
          return new Value.Moment(
              time.toEpochSecond(ZoneOffset.UTC), time.get(ChronoField.MICRO_OF_SECOND));
        });
  }

  static List<Fault> texts(CauseKind kind, List<String> columns, UnaryOperator<String> change) {
    return columns.stream()
        .map(column ->
            new Fault(
                kind,
                column,
                value ->
                    value instanceof Value.Text text
                        ? new Value.Text(change.apply(text.text()))
                        : value))
        .toList();
  }

  static List<Fault> numbers(
      CauseKind kind, List<String> columns, UnaryOperator<BigDecimal> change) {
    return columns.stream()
        .map(column ->
            new Fault(
                kind,
                column,
                value ->
                    value instanceof Value.Real real
                        ? new Value.Real(
                            change.apply(new BigDecimal(real.number())).doubleValue() + 0.0)
                        : value instanceof Value.Decimal decimal
                            ? RandomTable.number(change.apply(decimal.number()))
                            : value))
        .toList();
  }

  private static Fault replacing(CauseKind kind, String column, Value from, Value to) {
    return new Fault(kind, column, value -> value.equals(from) ? to : value);
  }
}
