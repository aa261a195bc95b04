package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.plan.Method;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.PostgresServer;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.StandInServer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Its SQL is that of Greenplum 6, so only its values, its catalog and its plans are tried. */
@Tag("slow")
class Greenplum7Test implements ValueConformance, SliceConformance {
  @Override
  public StandInServer server() {
    return StandInServer.GREENPLUM_7;
  }

  @Override
  public Way way() {
    return Way.BOTH_IN_SQL;
  }

  /** The doctor's known values cover the rest. */
  @Override
  public Stream<TypeCase> typeCases() {
    return ValueConformance.super
        .typeCases()
        .filter(type -> type.type().matches("varchar.*|float8|timestamptz.*"));
  }

  private Database partitioned() {
    return subject()
        .execute(
            "create table t (s timestamptz, pruned int) partition by range (s)",
            "create table t_2026 partition of t for values from ('2026-01-01') to ('2027-01-01')",
            "create table t_2027 partition of t for values from ('2027-01-01') to ('2028-01-01')",
            "insert into t values ('2026-06-01', 1), ('2027-06-01 10:00+08', 2)");
  }

  @Test
  void aPatternLeavesPartitionsOut() {
    Database database = partitioned();
    assertThat(Product.verdict(database, database, "*").summary()).isEqualTo("2 rows equal");
  }

  @Test
  void aSliceIsPlannedOnItsPartitionAlone() {
    Database database = partitioned();
    assertThat(rowsBySlice(database, "2027-06-01")).containsExactly(1L);
    String copy = server().statements("2027-05-31 16:00:00").get(0);
    String query = copy.substring(copy.indexOf('(') + 1, copy.lastIndexOf(") to stdout"));
    assertThat(database.queryOne("explain (format yaml) " + query))
        .contains("t_2027", "Aggregate")
        .doesNotContain("t_2026", "Append", "Limit");
  }

  @Test
  void cloudberryIsKnownByItsName() {
    Database database =
        subject()
            .execute(
                "create or replace function pg_catalog.version() returns text language sql as $$"
                    + " select text 'PostgreSQL 14.4 (Apache Cloudberry 2.0.0 build 1)' $$");
    assertThat(Product.run("doctor", database.url()).out())
        .startsWith("GREEN")
        .contains("cloudberry: ", "streaming: forbid");
  }

  @Test
  void aDatabaseInAnotherEncodingIsHashedAsUnicode() {
    Database subject = server().database("LATIN1").table("t", "id int, v text", "1,é;2,é");
    Verdict verdict =
        bothWays(
            subject,
            PostgresServer.INSTANCE.database().table("t", "id int, v text", "1,é;2,è"),
            "t",
            "--key",
            "id");
    assertThat(Subject.keys(verdict)).containsExactly("CHANGED [2]");
    assertThat(verdict.method()).isEqualTo(Method.MD5);
  }
}
