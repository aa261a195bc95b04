package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.StandInServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class Greenplum6Test extends StandInConformance {
  @Override
  public StandInServer server() {
    return StandInServer.GREENPLUM_6;
  }

  private Database partitioned(int value) {
    return server()
        .database()
        .execute(
            "create table sales (id int, day date, v int, primary key (id, day))",
            "create table sales_1_prt_1 (check (day < '2027-01-02')) inherits (sales)",
            "insert into pg_partition values ('sales'::regclass)",
            "insert into pg_partition_rule values ('sales_1_prt_1'::regclass)",
            "insert into sales_1_prt_1 values (1, '2027-01-01', " + value + ")");
  }

  @Test
  void aPatternLeavesPartitionsOutAndTheirTableKeepsItsKey() {
    Verdict verdict = Product.verdict(partitioned(1), partitioned(2), "*");
    assertThat(verdict.check()).isEqualTo("sales");
    assertThat(Subject.keys(verdict)).containsExactly("CHANGED [1, 2027-01-01]");
  }

  /** The stand-in is a version newer, and has it. */
  @Test
  void theSettingForRowSecurityIsNotSent() {
    Database database = partitioned(1);
    assertThat(Product.verdict(database, database, "sales").status()).isEqualTo(Status.GREEN);
    assertThat(server().statements("extra_float_digits")).isNotEmpty();
    assertThat(server().statements("row_security")).isEmpty();
  }
}
