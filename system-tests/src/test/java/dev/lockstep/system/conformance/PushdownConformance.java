package dev.lockstep.system.conformance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.plan.Method;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Server;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The method changes the cost, and never the answer. */
interface PushdownConformance extends Suite {
  /** The method for a plain table, in each way. */
  Map<Way, Method> methods();

  /** Where there is no JSON type, an array that holds 1. */
  default String structure() {
    return "array[1]";
  }

  /** A query for the numbers from 1 to 500,000, as n. */
  String numbers();

  @Test
  default void theCheapestMethodIsTaken() {
    assertThat(
            bothWays(
                    subject().table("t", "id int", "1"), reference().table("t", "id int", "1"), "t")
                .method())
        .isEqualTo(methods().get(way()));
  }

  /**
   * The rules and charsets that the engine's SQL cannot apply as Java does, as the doctor lists
   * them.
   */
  default String lacks() {
    return "time_in_text";
  }

  @Test
  default void theDoctorFindsNoFault() {
    Product.Outcome outcome =
        Product.run("doctor", subject().url(), "--streaming", way().subject.name());
    assertThat(outcome.out())
        .startsWith("GREEN")
        .contains("version: ", "agree with Java's")
        .doesNotContain(Server.PASSWORD);
    assertThat(
            outcome
                .out()
                .lines()
                .map(String::strip)
                .filter(line -> line.startsWith("not in its SQL")))
        .containsExactlyElementsOf(
            way().subject == Streaming.ALLOW || lacks().isEmpty()
                ? List.of()
                : List.of("not in its SQL: " + lacks()));
    assertThat(outcome.status()).isZero();
  }

  @Test
  default void whereStreamingIsForbiddenAColumnThatNeedsItIsNamed() {
    Database subject =
        (has("json")
                ? subject().table("t", "id int, doc json", "1,[1]")
                : subject().execute("create table t as select 1 as id, " + structure() + " as doc"))
            .with(Streaming.FORBID);
    Verdict verdict = bothWays(subject, reference().table("t", "id int, doc json", "1,[2]"), "t");
    assertThat(verdict.status()).isEqualTo(Status.YELLOW);
    assertThat(verdict.summary())
        .startsWith("1 row equal; doc was not compared: source forbids streaming");
  }

  @Test
  default void differencesInEveryBucketAreCountedExactly() {
    Database subject =
        subject()
            .execute(
                "create table t as select n as id, n % 7 as v from (" + numbers() + ") numbers");
    Database reference =
        reference()
            .execute(
                "create table t as select n as id, n % 7 + (n % 50 = 0)::int as v from"
                    + " generate_series(2::bigint, 500003) n");
    Verdict verdict = Product.verdict(subject, reference, "t", "--key", "id");
    assertThat(verdict.rows())
        .as(verdict::summary)
        .isEqualTo(new Verdict.RowCounts(500_000, 500_002, 489_999, 10_000, 1, 3, true));
    assertThat(verdict.columns())
        .extracting(Verdict.ColumnResult::changed)
        .containsExactly(0L, 1000L);
  }

  /** The columns of a wide table, a multiple of 3. */
  default int wide() {
    return 600;
  }

  @Test
  default void aWideTableIsMeasuredWhole() {
    String last = "c" + (wide() - 1);
    List<String> types = List.of("int", "varchar(5)", "decimal(9,2)");
    String columns =
        "id int"
            + IntStream.range(0, wide())
                .mapToObj(i -> ", c" + i + " " + types.get(i % 3))
                .collect(joining());
    String row = "1" + ",7".repeat(wide() - 1);
    Verdict verdict =
        Product.verdict(
            subject().table("t", columns, row + ",7"),
            reference().table("t", columns, row + ",8"),
            "t",
            "--key",
            "id",
            "--metrics");
    assertThat(verdict.summary()).isEqualTo("1 row changed (" + last + ")");
    assertThat(verdict.columns())
        .filteredOn(
            column -> column.metrics().stream().anyMatch(metric -> metric.status() != Status.GREEN))
        .extracting(Verdict.ColumnResult::name)
        .containsExactly(last);
  }
}
