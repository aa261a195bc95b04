package dev.lockstep.system.conformance;

import dev.lockstep.system.support.Database;
import java.util.Map;
import dev.lockstep.model.plan.Method;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Server;
import dev.lockstep.system.support.SparkServer;
import dev.lockstep.model.verdict.Status;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import static org.assertj.core.api.Assertions.assertThat;
@Tag("slow")
class SparkTest extends ThriftConformance {
  @Override
  public Server server() {
    return SparkServer.INSTANCE;
  }

  @Override
  public Map<Way, Method> methods() {
    return Map.of(way(), Method.NATIVE);
  }

  @Override
  public Database partitioned(String format, String values) {
    return subject()
        .execute(
            "create table t (id int, name string, amount decimal(9,2), `at` timestamp_ntz, day date) using " + format + " partitioned by (day)",
            "insert into t values " + values);
  }

  @Test
  void aCollationHidesNoDifference() {
    Database subject =
        subject().execute("create table t (s string collate utf8_lcase) using parquet", "insert into t values ('a'), ('A')");
    assertThat(rowsBySlice(subject, "a")).containsExactly(1L);
    assertThat(Product.verdict(subject, reference().table("t", "s text", "a;A"), "t", "--key", "s").status()).isEqualTo(Status.GREEN);
  }
}
