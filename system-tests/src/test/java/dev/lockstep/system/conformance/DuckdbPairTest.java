package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.Both;
import dev.lockstep.model.plan.Method;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.DuckdbServer;
import dev.lockstep.system.support.Product;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two DuckDB sides, which take its own hash. */
@Tag("slow")
class DuckdbPairTest {
  private static final Subject DUCKDB = new DuckdbTest();

  @Test
  void theMetricsAgreeAndEachTypeCanBeAKey() {
    new HardValues(ValueConformance.typeCases(true), new Both<>(null, null))
        .checkMetricsAndKeys(new Both<>(DUCKDB, DUCKDB));
  }

  @Test
  void aValueHasOneHashHoweverItIsStored() {
    String row = "(-1.5, -1.5, -0.0, 'a')";
    Database database =
        DuckdbServer.INSTANCE
            .database()
            .execute(
                "create table a (n decimal(4,1), m decimal(4,1), f double, s varchar collate"
                    + " nocase)",
                "create table b (n decimal(18,1), m decimal(38,9), f double, s enum('b', 'a'))",
                "insert into a values " + row + "; update a set f = -f",
                "insert into b values " + row);
    Verdict verdict = Product.verdict(database, database, "a", "b", "--metrics");
    assertThat(verdict.summary()).isEqualTo("1 row equal");
    assertThat(verdict.method()).isEqualTo(Method.NATIVE);
  }

  @Test
  void aCollationHidesNoDifference() {
    Database database =
        DuckdbServer.INSTANCE
            .database()
            .execute(
                "create table a (s varchar collate nocase); create table b (s varchar collate"
                    + " nocase); insert into a values ('a'); insert into b values ('A')");
    Verdict verdict = Product.verdict(database, database, "a", "b");
    assertThat(verdict.summary()).isEqualTo("1 row missing, 1 extra");
    assertThat(verdict.method()).isEqualTo(Method.NATIVE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "repeat('x', p) || chr(i) || repeat('x', 7) || chr(j) || repeat('x', 8)",
        "i::hugeint * 18446744073709551616 + j + p * 1000"
      })
  void noTwoValuesShareAHash(String value) {
    String rows =
        " as select "
            + value
            + " as v from range(8) a(p), (select i::int i from range(33, 120) n(i)), (select j::int"
            + " j from range(33, 120) n(j)) where i % 2 = ";
    Database database =
        DuckdbServer.INSTANCE
            .database()
            .execute("create table a" + rows + 0, "create table b" + rows + 1);
    Verdict verdict = Product.verdict(database, database, "a", "b");
    assertThat(verdict.method()).isEqualTo(Method.NATIVE);
    assertThat(verdict.rows().equal())
        .isEqualTo(
            Long.parseLong(
                database.queryOne("select count(*) from (from a intersect all from b)")));
  }
}
