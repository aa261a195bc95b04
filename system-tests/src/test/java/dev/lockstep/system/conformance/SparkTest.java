package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.plan.Method;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.platforms.Platform;
import dev.lockstep.platforms.probe.Probe;
import dev.lockstep.system.support.Alongside;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Server;
import dev.lockstep.system.support.SparkServer;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
@Alongside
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
            "create table t (id int, name string, amount decimal(9,2), `at` timestamp_ntz, day"
                + " date) using "
                + format
                + " partitioned by (day)",
            "insert into t values " + values);
  }

  @Test
  void aFileThatAnotherApplicationAddsIsSeen() throws IOException {
    Database subject =
        subject().execute("create table t (id int) using csv", "insert into t values (1)");
    try (var platform = new Platform(PlatformConfig.ofUrl("a", subject.url()), Probe.Depth.QUICK)) {
      Scan scan = LakeConformance.scan(platform.job(), "t");
      assertThat(platform.job().measure(scan).measurement().rows()).isEqualTo(1);
      Files.writeString(
          server().folder().resolve("warehouse/" + subject.name() + ".db/t/more.csv"), "2\n");
      assertThat(platform.job().measure(scan).measurement().rows()).isEqualTo(2);
    }
  }

  @Test
  void aCollationHidesNoDifference() {
    Database subject =
        subject()
            .execute(
                "create table t (s string collate utf8_lcase) using parquet",
                "insert into t values ('a'), ('A')");
    assertThat(rowsBySlice(subject, "a")).containsExactly(1L);
    assertThat(
            Product.verdict(subject, reference().table("t", "s text", "a;A"), "t", "--key", "s")
                .status())
        .isEqualTo(Status.GREEN);
  }
}
