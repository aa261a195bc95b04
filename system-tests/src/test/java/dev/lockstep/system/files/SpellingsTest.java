package dev.lockstep.system.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.PostgresServer;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** A random table, saved in random ways, equals itself and no table that differs in one cell. */
class SpellingsTest {
  private static final List<String> COLUMNS =
      List.of(
          "id int", "amount numeric", "day date", "seen timestamp", "active boolean", "note text");
  private static final List<String> TEXTS =
      List.of(
          "a", "007", " ", ",", ";", "\t", "|", "\"", "\n", "\r", "\\N", "NULL", "é", "中", "😀");

  private final Database database = PostgresServer.INSTANCE.database();

  private record Sale(
      int id, BigDecimal amount, LocalDate day, LocalDateTime seen, Boolean active, String note) {
    /** It shows the decimal mark, the date order and the NULL marker, so none is ambiguous. */
    static final Sale TELLING =
        new Sale(0, new BigDecimal("0.5"), LocalDate.of(2024, 2, 13), null, true, "");

    static Sale any(int id, Random random) {
      LocalDate day = LocalDate.ofEpochDay(random.nextInt(-100_000, 100_000));
      var amount = new BigDecimal(new BigInteger(random.nextInt(1, 90), random), random.nextInt(5));
      return new Sale(
          id,
          orNull(random.nextBoolean() ? amount : amount.negate(), random),
          orNull(day, random),
          orNull(
              day.atStartOfDay().plus(random.nextLong(86_400_000_000L), ChronoUnit.MICROS), random),
          orNull(random.nextBoolean(), random),
          orNull(
              Stream.generate(() -> pick(random, TEXTS))
                  .limit(random.nextInt(4))
                  .collect(joining()),
              random));
    }

    List<String> plain() {
      return Stream.of(id, amount, day, seen, active, note)
          .map(it -> Objects.toString(it, null))
          .toList();
    }
  }

  /** One way to save a table. */
  private static final class Style {
    private final Random random;
    private final String delimiter;
    private final String nothing;
    private final DecimalFormat numbers;
    private final DateTimeFormatter days;
    private final DateTimeFormatter clock;
    private final List<String> booleans;

    Style(Random random) {
      this.random = random;
      delimiter = pick(random, List.of(",", ";", "\t", "|"));
      nothing = pick(random, List.of("", "\\N", "NULL"));
      numbers =
          new DecimalFormat(
              pick(
                  random,
                  List.of("0.####", "#,##0.0000", "#,##0.####;(#,##0.####)", "0.####;0.####-")),
              new DecimalFormatSymbols(
                  Locale.forLanguageTag(pick(random, List.of("en", "de", "fr", "de-CH")))));
      days =
          formatter(
              "uuuu-MM-dd",
              "uuuu/M/d",
              "uuuuMMdd",
              "dd.MM.uuuu",
              "d/M/uuuu",
              "MM/dd/uuuu",
              "dd-MMM-uuuu",
              "MMMM d, uuuu");
      clock = formatter(" HH:mm:ss.SSSSSS", "'T'HH:mm:ss.SSSSSS'Z'", " h:mm:ss,SSSSSS a");
      booleans =
          pick(
              random,
              List.of(
                  List.of("TRUE", "FALSE"),
                  List.of("t", "f"),
                  List.of("1", "0"),
                  List.of("Yes", "No")));
    }

    byte[] save(List<Sale> sales) {
      String header =
          COLUMNS.stream().map(it -> it.substring(0, it.indexOf(' '))).collect(joining(delimiter));
      List<String> lines =
          new ArrayList<>(
              pick(
                  random,
                  List.of(
                      List.<String>of(),
                      List.of("Sales"),
                      List.of("Sales, by day", "Page 1", ""))));
      lines.add(
          random.nextBoolean() ? header : header.toUpperCase(Locale.ROOT).replace("A", "a") + " ");
      for (Sale sale : sales) {
        lines.add(line(sale));
        lines.addAll(Collections.nCopies(random.nextInt(5) / 4, ""));
      }
      String text = String.join(pick(random, List.of("\n", "\r\n", "\r")), lines);
      String charset = pick(random, List.of("", "UTF-8", "UTF-16LE", "UTF-16BE"));
      return charset.isEmpty()
          ? text.getBytes(UTF_8)
          : ("\uFEFF" + text).getBytes(Charset.forName(charset));
    }

    private String line(Sale sale) {
      return String.join(
          delimiter,
          field(sale.id(), Object::toString),
          field(sale.amount(), numbers::format),
          field(sale.day(), days::format),
          field(sale.seen(), it -> days.format(it) + clock.format(it)),
          field(sale.active(), it -> booleans.get(it ? 0 : 1)),
          field(sale.note(), Function.identity()));
    }

    private <T> String field(T value, Function<T, String> spell) {
      if (value == null) {
        return nothing;
      }
      String text = spell.apply(value);
      boolean needsQuotes =
          text.equals(nothing)
              || text.equals("\\N")
              || text.contains(delimiter)
              || text.matches("(?s).*[\"\r\n].*");
      return needsQuotes || random.nextInt(4) == 0 ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }

    private DateTimeFormatter formatter(String... patterns) {
      return DateTimeFormatter.ofPattern(pick(random, List.of(patterns)), Locale.ENGLISH);
    }
  }

  @Property(seed = "20270105", tries = 50, shrinking = ShrinkingMode.OFF)
  void everySpellingReadsTheSame(@ForAll Random random) throws IOException {
    List<Sale> sales = new ArrayList<>(List.of(Sale.TELLING));
    IntStream.range(1, random.nextInt(2, 30)).forEach(id -> sales.add(Sale.any(id, random)));
    Collections.shuffle(sales, random);
    database
        .execute("drop table if exists t")
        .table("t", COLUMNS, sales.stream().map(Sale::plain).toList());
    byte[] saved = new Style(random).save(sales);
    boolean packed = random.nextBoolean();
    Path file = Files.createTempFile("lockstep-test-", packed ? ".csv.gz" : ".csv");
    try {
      Files.write(file, packed ? FileFixture.gzip(saved) : saved);
      database.execute("update t set note = case when note is null then '' end where id = 1");
      Verdict verdict = FileFixture.verdict(file.toString(), database.url(), "t", "--key", "id");
      assertThat(verdict.summary()).isEqualToIgnoringCase("1 row changed (note)");
      assertThat(verdict.rows().equal()).isEqualTo(sales.size() - 1);
    } finally {
      Files.delete(file);
    }
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static <T> T orNull(T value, Random random) {
    return random.nextInt(6) == 0 ? null : value;
  }
}
