package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.H2Server;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Server;
import java.util.Map;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Lockstep knows nothing of H2's SQL, so this is how any standard database is read. */
@Tag("slow")
class H2Test extends JdbcConformance {
  @Override
  public Server server() {
    return H2Server.INSTANCE;
  }

  @Test
  void otherTypesAreReadWithoutLoss() {
    Database subject =
        subject()
            .execute(
                "create table t (f decfloat, g decfloat, c clob, b blob, e enum('s', 'm'), z time"
                    + " with time zone, n timestamp(9), r float(10))",
                "insert into t (f, g, c, b, e, z, n, r) values (cast('NaN' as decfloat),"
                    + " 1.0000000000000000000000001, '中', x'00ff', 'm', '10:00:00+08', '2027-01-03"
                    + " 10:00:00.123456789', 0.1)");
    Database reference =
        reference()
            .table(
                "t",
                "f numeric, g numeric, c text, b bytea, e text, z time, n timestamp, r real",
                "NaN,1.0000000000000000000000001,中,00ff,m,02:00:00,2027-01-03 10:00:00.123456,0.1");
    assertThat(bothWays(subject, reference, "t", "--key", "e").differences())
        .extracting(Verdict.Difference::columns)
        .containsExactly(
            Map.of(
                "n",
                new Verdict.Change("2027-01-03 10:00:00.123456789", "2027-01-03 10:00:00.123456")));
    assertThat(bothWays(subject, reference, "t", "--precision", "n=6").summary())
        .isEqualTo("1 row equal");
  }

  @Test
  void aTypeThatIsNotKnownIsNamedAndNotCompared() {
    Database subject = subject().execute("create table t as select 1 as id, array[1] as a");
    assertThat(Product.verdict(subject, subject, "t").summary())
        .startsWith("1 row equal; a was not compared");
  }

  @Test
  void halfOfASurrogatePairIsNoQuestionMark() {
    Database subject = subject().execute("create table t as select substring('a😀', 1, 2) as v");
    assertThat(bothWays(subject, reference().table("t", "v text", "a?"), "t").status())
        .isEqualTo(Status.RED);
  }

  @Test
  void namesInUpperCaseAreFoundInSchemasAndCatalogs() {
    Database subject =
        H2Server.INSTANCE
            .upperCaseDatabase()
            .execute("create schema a_b", "create schema axb")
            .table("a_b.orders", "id int", "1")
            .table("axb.orders", "other int", "")
            .table("axb.more", "id int", "")
            .table("orders", "id int", "2");
    Database reference = reference().table("orders", "id int", "1");
    assertThat(Product.verdict(subject, reference, "orders").status()).isEqualTo(Status.RED);
    assertThat(Product.verdict(subject, reference, "a_b.orders", "orders").status())
        .isEqualTo(Status.GREEN);
    assertThat(
            Product.verdict(subject, reference, subject.name() + ".a_b.orders", "orders").status())
        .isEqualTo(Status.GREEN);
    assertThat(Product.verdict(subject, reference, "a_b.*", "public.*").status())
        .isEqualTo(Status.GREEN);
    assertThat(Product.verdict(subject, reference, "elsewhere.a_b.orders", "orders").summary())
        .contains("there is no table");
  }

  @Test
  void whatAFilterWritesIsRolledBackAndNoConnectionIsLeft() {
    Database subject = subject().table("t", "id int", "1").table("other", "id int", "1");
    assertThat(
            Product.verdict(
                    subject,
                    subject,
                    "t",
                    "--where",
                    "(select count(*) from old table (delete from other)) >= 0")
                .status())
        .isEqualTo(Status.GREEN);
    assertThat(Product.verdict(subject, subject, "t", "--where", "1 / (id - 1) = 0").status())
        .isEqualTo(Status.ERROR);
    assertThat(subject.queryOne("select count(*) from other")).isEqualTo("1");
    Awaitility.await()
        .until(
            () -> subject.queryOne("select count(*) from information_schema.sessions"),
            "1"::equals);
  }

  @Test
  void aWrongPasswordIsNotTriedAgainNorShown() {
    assertThat(Product.run("doctor", subject().url().replace(Server.PASSWORD, "hunter2")).out())
        .contains("rejected the login")
        .doesNotContain("hunter2");
  }

  @ParameterizedTest
  @CsvSource({
    "jdbc:oracle:thin:scott/hunter2@127.0.0.1:1:x, the jar of com.oracle.database.jdbc:ojdbc11",
    "jdbc:sqlserver://127.0.0.1:1;user=me@corp;password=hunter2, the jar of"
        + " com.microsoft.sqlserver:mssql-jdbc",
    "jdbc:other://127.0.0.1:1?password=hunter2, its vendor's JDBC jar"
  })
  void aMissingDriverIsAskedFor(String url, String jar) {
    Product.Outcome outcome = Product.run("doctor", url);
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out())
        .contains("put " + jar, System.getenv("LOCKSTEP_DRIVERS"))
        .doesNotContain("hunter2");
  }
}
