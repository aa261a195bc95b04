package dev.lockstep.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.model.Json;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.standalone.embedded.Ports;
import dev.lockstep.system.support.Child;
import dev.lockstep.system.support.Kafka;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Up;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The life of {@code lockstep up} and {@code lockstep demo} as processes. */
@Tag("slow")
class EmbeddedServersTest {
  @TempDir Path folder;

  private ProcessHandle postgres() throws IOException {
    return ProcessHandle.of(Long.parseLong(pidFile().get(0))).orElseThrow();
  }

  private List<String> pidFile() throws IOException {
    return Files.readAllLines(folder.resolve("my data/postgres/data/postmaster.pid"));
  }

  private static void assertRefusal(Child process, String cause) {
    assertThat(process.exitStatus()).isEqualTo(2);
    assertThat(process.output()).hasLineCount(1).contains(cause);
  }

  @Test
  void keepsItsDataAcrossAStopAndACrash() throws Exception {
    try (var up = new Up(folder)) {
      up.configure("", Up.check("t", ""));
      up.onBoth("create table t as select 1 as id");
      up.start();
      assertDurableAndLocked();
      assertRefusal(up.launch(Ports.any(), Ports.any()), "another Lockstep is using");
      assertRefusal(up.launch(up.port, Ports.any()), "choose another with --port");
      up.announceBoth("t", "a");
      Verdict first = up.kafka.verdict("t", 1);
      up.kafka.announce("old", "t", "b", "c");
      up.kafka.awaitMeasured("old", "t", 3);
      up.source.execute("delete from t");

      ProcessHandle postgres = postgres();
      up.close();
      assertThat(up.process.output()).hasLineCount(3);
      assertThat(folder.resolve("my data/postgres/data/postmaster.pid")).doesNotExist();
      Kafka.await(postgres::isAlive, alive -> !alive);
      assertThat(Ports.freeOrAny(up.kafkaPort)).isEqualTo(up.kafkaPort);

      up.start();
      up.kafka.announce("new", "t", "b");
      assertThat(up.kafka.verdict("t", 2).summary()).isEqualTo("1 row equal");

      up.process.kill();
      up.kafka.close();
      up.start();
      up.kafka.announce("new", "t", "c");
      assertThat(up.kafka.verdict("t", 3).summary()).isEqualTo("1 row equal");
      assertThat(
              Kafka.await(
                  () -> Json.read(Product.get(up.port, "/api/verdicts").body(), Verdict[].class),
                  all -> all.length >= 3))
          .hasSize(3)
          .endsWith(first);
    }
  }

  private void assertDurableAndLocked() throws IOException, SQLException {
    String url = "jdbc:postgresql://127.0.0.1:" + pidFile().get(3) + "/postgres";
    Path password = folder.resolve("my data/postgres/password");
    assertThat(Files.getPosixFilePermissions(password))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThatThrownBy(() -> DriverManager.getConnection(url, "postgres", "postgres").close())
        .hasMessageContaining("password authentication failed");
    try (Connection connection =
            DriverManager.getConnection(url, "postgres", Files.readString(password));
        ResultSet settings =
            connection
                .createStatement()
                .executeQuery(
                    "select concat_ws(' ', current_setting('fsync'),"
                        + " current_setting('synchronous_commit'),"
                        + " current_setting('listen_addresses'))")) {
      settings.next();
      assertThat(settings.getString(1)).isEqualTo("on on 127.0.0.1");
    }
  }

  @Test
  void aBadConfigIsRefusedBeforeAnythingStarts() throws IOException {
    assertRefusal(Product.start(folder, "up"), "there is no config file lockstep.yaml");
    Files.writeString(
        folder.resolve("lockstep.yaml"),
        "platforms:\n  a: {url: 'jdbc:presto://h:1', pasword: x}\n");
    assertRefusal(
        Product.start(folder, "up"),
        "line 2: unknown key 'pasword'; the nearest known key is 'password'");
    assertThat(folder.resolve("lockstep-data")).doesNotExist();
  }

  @Test
  void theDemoFindsItsPlantedFaults() {
    Child demo = Product.start(folder, "demo", "--exit");
    assertThat(demo.exitStatus()).as(demo::output).isZero();
    assertThat(demo.output())
        .contains(
            "rows changed (o_totalprice)",
            "rows missing",
            "rows changed (c_address)",
            "dws announced no batch of supplier")
        .endsWith("Every planted fault was found, and nothing else.\n");
  }
}
