package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.Product;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Each type's hardest values are equal to themselves and to nothing else, as cells and as keys. */
interface ValueConformance extends Subject {
  /** A type and its values, each as written or as "written => shown". */
  record TypeCase(String type, List<String> values) {
    static TypeCase of(String type, String... values) {
      return new TypeCase(type, List.of(values));
    }

    /** Row i has value i + shift; one of the values is NULL. */
    List<List<String>> rows(int shift) {
      return IntStream.rangeClosed(0, values.size())
          .mapToObj(i -> Arrays.asList(Integer.toString(i), part(i + shift, true)))
          .toList();
    }

    String part(int index, boolean written) {
      int position = index % (values.size() + 1);
      if (position == values.size()) {
        return null;
      }
      List<String> parts = List.of(values.get(position).split(" => ", -1));
      return parts.get(written ? 0 : parts.size() - 1);
    }
  }

  /** Whether the engine's times go below the millisecond. */
  default boolean hasMicroseconds() {
    return true;
  }

  default Stream<TypeCase> typeCases() {
    return typeCases(hasMicroseconds());
  }

  static Stream<TypeCase> typeCases(boolean microseconds) {
    String tick = microseconds ? ".000001" : ".001";
    return Stream.of(
        TypeCase.of("boolean", "true => 1", "false => 0"),
        TypeCase.of("smallint", "-32768", "0", "32767"),
        TypeCase.of(
            "bigint",
            "-9223372036854775808",
            "9007199254740992",
            "9007199254740993",
            "9223372036854775807"),
        TypeCase.of(
            "decimal(12,2)",
            "1.50 => 1.5",
            "-1.50 => -1.5",
            "0.00 => 0",
            "-0.01",
            "10000.00 => 10000",
            "9999999999.99"),
        TypeCase.of(
            "decimal(38,20)",
            "0.00000000000000000001",
            "999999999999999999.99999999999999999999",
            "-100000000000000000",
            "0.0001"),
        TypeCase.of(
            "float8",
            "0",
            "0.1",
            "-2.5",
            "1e23 => 1E+23",
            "2e23 => 2E+23",
            "1e-300 => 1E-300",
            "1.7976931348623157e308 => 1.7976931348623157E+308"),
        TypeCase.of("real", "0.5", "1234567.875", "0.1 => 0.10000000149011612"),
        TypeCase.of(
            "varchar(20)",
            "",
            " ",
            "a",
            "A",
            "a ",
            "á",
            "NULL",
            "中国",
            "😀",
            "😁",
            "o'clock",
            "back\\slash",
            "two\nlines",
            "%_?{}"),
        TypeCase.of("char(5)", "ab", " ab", "AB", "数"),
        TypeCase.of("text", "x".repeat(250), "x".repeat(251), "x".repeat(300)),
        TypeCase.of(
            "uuid", "00000000-0000-4000-8000-00000000000a", "ffffffff-ffff-4fff-bfff-fffffffffffe"),
        TypeCase.of("date", "1000-01-01", "1582-10-10", "1969-12-31", "2024-02-29", "9999-12-31"),
        TypeCase.of(
            "timestamp(6)",
            "1582-10-10 00:00:00",
            "1969-12-31 23:59:59.9",
            "2025-03-09 02:30:00",
            "2025-03-09 02:30:00" + tick,
            "9999-12-31 23:59:59.999"),
        TypeCase.of(
            "timestamptz(6)",
            "2025-11-02 05:30:00 => 2025-11-02 05:30:00Z",
            "2025-11-02 06:30:00" + tick + " => 2025-11-02 06:30:00" + tick + "Z"),
        TypeCase.of("time(6)", "00:00:00", "00:00:00" + tick, "23:59:59.5"),
        TypeCase.of(
            "bytea", " => \\x", "00 => \\x00", "00ff => \\x00ff", "fe => \\xfe", "ff => \\xff"),
        TypeCase.of(
            "json",
            "{\"b\": [1, 2], \"a\": \"数\"} => {\"a\":\"数\",\"b\":[1,2]}",
            "[2,1]",
            "[1,2]",
            "null",
            "\"1\"",
            "1"));
  }

  @TestFactory
  default Stream<DynamicTest> eachValueEqualsItselfAndNoOther() {
    Database subject = subject();
    Database reference = reference();
    var number = new AtomicInteger();
    return typeCases()
        .filter(type -> has(type.type()))
        .map(type ->
            DynamicTest.dynamicTest(
                type.type(),
                () -> {
                  String table = "t" + number.incrementAndGet();
                  List<String> columns = List.of("id int", "v " + type.type());
                  int rows = type.values().size() + 1;
                  subject.table(table, columns, type.rows(0));
                  reference
                      .table(table, columns, type.rows(0))
                      .table(table + "_shifted", columns, type.rows(1));

                  Verdict same = bothWays(subject, reference, table, "--key", "id", "--metrics");
                  assertThat(same.status()).as(same::toString).isEqualTo(Status.GREEN);
                  assertThat(same.rows().equal()).isEqualTo(rows);
                  assertThat(same.columns().get(1).metrics())
                      .isNotEmpty()
                      .allMatch(metric -> metric.status() == Status.GREEN);

                  Verdict shifted =
                      Product.verdict(subject, reference, table, table + "_shifted", "--key", "id");
                  assertThat(shifted.differences())
                      .as(shifted::summary)
                      .extracting(difference -> difference.columns().get("v"))
                      .containsExactlyElementsOf(
                          IntStream.range(0, rows)
                              .mapToObj(i ->
                                  new Verdict.Change(type.part(i, false), type.part(i + 1, false)))
                              .toList());

                  Verdict asKey =
                      Product.verdict(subject, reference, table, table + "_shifted", "--key", "v");
                  assertThat(asKey.rows())
                      .as(asKey::summary)
                      .isEqualTo(new Verdict.RowCounts(rows, rows, 0, rows, 0, 0, true));
                  assertThat(asKey.differences()).hasSize(rows);
                }));
  }

  @Test
  default void valuesCompareAcrossColumnTypes() {
    Database subject =
        subject()
            .table(
                "t",
                "a decimal(12,4), b date, c boolean, d char(6), e decimal(5,2), f varchar(12), g"
                    + " timestamp(6)",
                "7,2025-05-06,true,ab,0.1,2025-05-06,2025-05-06 10:00:00");
    Database reference =
        reference()
            .table(
                "t",
                "a int, b timestamp(0), c smallint, d text, e float8, f date, g timestamptz(6)",
                "7,2025-05-06 00:00:00,1,ab,0.1,2025-05-06,2025-05-06 10:00:00");
    assertThat(bothWays(subject, reference, "t").status()).isEqualTo(Status.GREEN);
  }

  @Test
  default void floatsThatAreOnlyNearAreYellow() {
    Database subject = subject().table("t", "id int, d float8, s real", "1,0.3,0.1;2,1,1");
    Database reference =
        reference()
            .table("t", "id int, d float8, s float8", "1,0.30000000000000004,0.1;2,1,1")
            .table("far", "id int, d float8, s float8", "1,0.3000001,0.1;2,1,1");
    assertThat(bothWays(subject, reference, "t", "--key", "id").status()).isEqualTo(Status.YELLOW);
    assertThat(bothWays(subject, reference, "t").status()).isEqualTo(Status.YELLOW);
    assertThat(Product.verdict(subject, reference, "t", "far", "--key", "id").differences())
        .singleElement()
        .extracting(Verdict.Difference::columns)
        .isEqualTo(Map.of("d", new Verdict.Change("0.3", "0.3000001")));
  }

  @Test
  default void xorMd5TakesACharset() {
    Verdict verdict =
        Product.verdict(
            subject().table("t", "c text", "中国"),
            reference().table("t", "c text", "中国"),
            "t",
            "--xor-md5",
            "c=GB18030");
    assertThat(verdict.columns().get(0).metrics())
        .contains(new Verdict.Metric("xor_md5", "66934228", "66934228", Status.GREEN));
  }

  @Test
  default void metricsAreExact() {
    String columns =
        "n bigint, d decimal(38,2), f float8, \"at\" timestamp(6), t time(6), s varchar(9), c"
            + " varchar(9)";
    String big = "999999999999999999999999999999999999.99";
    String rows =
        "9223372036854775807,"
            + big
            + ",1e100,1970-01-02 00:00:01.5,00:01:00,a,中国;9223372036854775807,"
            + big
            + ",1,1969-12-31 23:59:59,00:00:02,中国,~;-2,0.02,-1e100,~,~,~,~";
    Verdict verdict =
        Product.verdict(
            subject().table("t", columns, rows),
            reference().table("t", columns, rows),
            "t",
            "--xor-md5",
            "s");
    Map<String, String> found = new HashMap<>();
    verdict
        .columns()
        .forEach(column ->
            column
                .metrics()
                .forEach(
                    metric -> found.put(column.name() + "." + metric.name(), metric.source())));
    assertThat(verdict.columns())
        .flatMap(Verdict.ColumnResult::metrics)
        .allMatch(metric -> metric.status() == Status.GREEN);
    assertThat(found)
        .containsAllEntriesOf(
            Map.of(
                "n.sum",
                "18446744073709551612",
                "n.avg",
                "6148914691236517204",
                "n.min",
                "-2",
                "n.max",
                "9223372036854775807",
                "d.sum",
                "2" + "0".repeat(36),
                "d.min",
                "0.02",
                "d.max",
                big))
        .containsAllEntriesOf(
            Map.of(
                "at.epoch_sum",
                "86400",
                "at.nulls",
                "1",
                "t.epoch_sum",
                "62",
                "s.xor_md5",
                Long.toString(2491710610L + 1004201695L),
                "c.nulls",
                "2"))
        .containsKey("s.checksum");
    if (way().subject == Streaming.ALLOW) {
      assertThat(found).containsEntry("f.sum", "1");
    }
  }
}
