package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.plan.Method;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.system.support.Alongside;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Server;
import dev.lockstep.system.support.TrinoServer;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
@Alongside
class TrinoTest implements LakeConformance {
  @Override
  public Server server() {
    return TrinoServer.INSTANCE;
  }

  @Override
  public Map<Way, Method> methods() {
    return Map.of(way(), Method.NATIVE);
  }

  @Override
  public String lacks() {
    return "GB18030";
  }

  @Override
  public String numbers() {
    return PrestoTest.NUMBERS;
  }

  @Override
  public Database partitioned(String format, String values) {
    String schema = subject().name();
    return new Database(server(), "hive/" + schema)
        .execute(
            "create schema " + schema,
            "create table t (id int, name varchar, amount decimal(9,2), at timestamp(6), day date)"
                + " with (format = '"
                + format
                + "', partitioned_by = array['day'])",
            "insert into t values " + values);
  }

  @Override
  public void damage(Database database, String day) throws IOException {
    LakeConformance.overwrite(
        server().folder(), database.name().replace("hive", "") + "/t/day=" + day);
  }

  @Test
  void nanosecondsThatTheTargetDroppedAreADifferenceUnlessARuleCutsThem() {
    Database subject =
        subject()
            .table(
                "t",
                "id int, at timestamp(9)",
                "1,2027-01-03 10:00:00.1234567;2,2027-01-03 10:00:00.5");
    subject.table(
        "u", "id int, at timestamp(9)", "1,2027-01-03 10:00:00.1234568;2,2027-01-03 10:00:00.5");
    Database reference =
        reference()
            .table(
                "t",
                "id int, at timestamp(6)",
                "1,2027-01-03 10:00:00.123456;2,2027-01-03 10:00:00.5");
    assertThat(Subject.keys(Product.verdict(subject, reference, "t", "--key", "id")))
        .containsExactly("CHANGED [1]");
    assertThat(Subject.keys(Product.verdict(subject, subject, "t", "u", "--key", "id")))
        .containsExactly("CHANGED [1]");
    assertThat(
            Product.verdict(subject.with(Streaming.ALLOW), reference, "t", "--precision", "at=6")
                .status())
        .isEqualTo(Status.GREEN);
  }
}
