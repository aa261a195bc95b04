package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Server;
import dev.lockstep.system.support.SqliteFiles;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SqliteTest extends JdbcConformance {
  @Override
  public Server server() {
    return SqliteFiles.INSTANCE;
  }

  /** It keeps a decimal as a double, and has no single precision. */
  @Override
  public boolean has(String type) {
    return !type.matches("decimal\\(38.*|real");
  }

  @Test
  @Override
  public void metricsAreExact() {
    String rows = "9223372036854775807,0.1;9223372036854775807,0.2";
    Verdict verdict =
        Product.verdict(
            subject().table("t", "n bigint, d decimal(9,2)", rows),
            reference().table("t", "n bigint, d decimal(9,2)", rows),
            "t",
            "--metrics");
    assertThat(verdict.columns())
        .flatMap(Verdict.ColumnResult::metrics)
        .contains(
            new Verdict.Metric("sum", "18446744073709551614", "18446744073709551614", Status.GREEN),
            new Verdict.Metric("sum", "0.3", "0.3", Status.GREEN));
  }

  @Test
  @Override
  public void floatsThatAreOnlyNearAreYellow() {
    assertThat(
            bothWays(
                    subject().table("t", "d real", "0.3"),
                    reference().table("t", "d float8", "0.30000000000000004"),
                    "t")
                .status())
        .isEqualTo(Status.YELLOW);
  }

  /** It has no server; a file that is no database stands for one that is down. */
  @Test
  @Override
  public void aServerThatIsDownIsNamed() {
    Product.Outcome outcome =
        Product.run(
            "diff",
            "--source",
            "jdbc:sqlite:" + Product.ROOT.resolve("README.md"),
            "--target",
            reference().table("t", "id int", "").url(),
            "t");
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out() + outcome.err())
        .hasLineCount(1)
        .contains("README.md", "not a database");
  }

  @Test
  void aValueOfAnotherTypeIsNotTakenForZero() {
    Database subject =
        subject()
            .execute(
                "create table t (id int, n int, f real, d date, s text)",
                "insert into t values (1, 'n/a', '', 0, cast(x'ff' as text)), (2, 1.5, x'00',"
                    + " '2027-02-30', 'a')");
    Database reference =
        reference()
            .table(
                "t",
                "id int, n int, f float8, d date, s text",
                "1,0,0,1970-01-01,\ufffd;2,1,0,2027-03-02,a");
    assertThat(bothWays(subject, reference, "t", "--key", "id").differences())
        .extracting(difference ->
            difference.columns().values().stream().map(Verdict.Change::source).toList())
        .containsExactly(List.of("n/a", "", "0", "\\xff"), List.of("1.5", "\\x00", "2027-02-30"));
    assertThat(Product.verdict(subject, subject, "t").status()).isEqualTo(Status.GREEN);
  }

  @Test
  void aColumnWithNoTypeIsReadAsTheOneThatItFaces() {
    Database subject =
        subject()
            .execute(
                "create table t (n, f, s, b)", "insert into t values (7, 1e-30, '007', x'0041')");
    Verdict verdict =
        bothWays(
            subject,
            reference().table("t", "n int, f float8, s text, b bytea", "7,1e-30,007,0041"),
            "t");
    assertThat(verdict.summary()).isEqualTo("1 row equal");
  }

  @Test
  void aSliceFindsTimesHoweverTheyAreSpelt() {
    String times =
        "2027-01-02;2027-01-02T10:00;2027-01-02T23:59:59.9999999Z;2027-01-03"
            + " 07:00:00+08:00;2027-01-02 07:00:00.5+08:00;2027-01-03";
    assertThat(
            rowsBySlice(
                subject().table("t", "s datetime", times), "2027-01-02", "2027-01-01 23:00:00.5"))
        .containsExactly(4L, 1L);
    assertThat(rowsBySlice(subject().table("t", "s date", times), "2027-01-02"))
        .containsExactly(4L);
  }

  @Test
  void theFileIsOpenedReadOnly() {
    assertThat(Product.run("doctor", subject().url()).out())
        .contains("sqlite: ", "the driver reports a read-only connection");
  }
}
