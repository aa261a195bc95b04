package dev.lockstep.system.conformance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Server;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a database that is read through plain JDBC must do. Its rows always stream. */
abstract class JdbcConformance implements Suite {
  @Override
  public Way way() {
    return Way.BOTH_MAY_STREAM;
  }

  @Test
  void theDoctorFindsNoFault() {
    Product.Outcome outcome = Product.run("doctor", subject().url());
    assertThat(outcome.out())
        .startsWith("GREEN")
        .contains("driver: ", "method: streamed", "integer, ", "date, timestamp")
        .doesNotContain(Server.PASSWORD);
  }

  @Test
  void aNameIsNoPattern() {
    Database subject =
        subject()
            .table("a_b", "v int", "1")
            .table("axb", "w int", "2")
            .table("\"a%\"", "x int", "3")
            .table("\"a\\b\"", "y int", "4");
    assertThat(Product.diff(subject, subject, "*", "--json").verdicts())
        .extracting(Verdict::check, Verdict::summary, verdict -> verdict.columns().size())
        .containsExactly(
            tuple("a%", "1 row equal", 1),
            tuple("a\\b", "1 row equal", 1),
            tuple("a_b", "1 row equal", 1),
            tuple("axb", "1 row equal", 1));
    assertThat(Product.verdict(subject, subject, "a__").summary())
        .contains("there is no table a__");
  }

  @Test
  void thePrimaryKeyIsFoundInItsOrder() {
    Database subject =
        subject()
            .execute(
                "create table t (a int, b int, v int, primary key (b, a))",
                "insert into t values (1, 2, 3)");
    assertThat(
            Subject.keys(
                bothWays(subject, reference().table("t", "a int, b int, v int", "1,2,4"), "t")))
        .containsExactly("CHANGED [2, 1]");
  }

  @Test
  void moreRowsAreFoundAgainThanOneListMayHold() {
    IntFunction<String> rows =
        v -> IntStream.range(0, 1200).mapToObj(n -> n + "," + v).collect(joining(";"));
    Verdict verdict =
        Product.verdict(
            subject().table("t", "id int, v int", rows.apply(1)),
            reference().table("t", "id int, v int", rows.apply(2)),
            "t",
            "--key",
            "id",
            "--samples",
            "1200");
    assertThat(verdict.differences()).hasSize(1200);
  }

  @Test
  void aMistypedDatabaseIsNotCreated() {
    Database subject = subject();
    String mistyped = subject.url().replace(subject.name(), "nowhere");
    assertThat(Product.run("doctor", mistyped).out())
        .startsWith("ERROR")
        .contains("cannot connect");
  }

  @Test
  void whereStreamingIsForbiddenNothingIsRead() {
    Database subject = subject().table("t", "id int", "1").with(Streaming.FORBID);
    assertThat(Product.verdict(subject, reference().table("t", "id int", "1"), "t").summary())
        .contains("forbids streaming");
    assertThat(Product.run("doctor", subject.url(), "--streaming", "forbid").status()).isEqualTo(1);
  }
}
