package dev.lockstep.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.model.Problem;
import dev.lockstep.model.Threads;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.plan.Reading;
import dev.lockstep.platforms.Platform;
import dev.lockstep.platforms.probe.Probe;
import dev.lockstep.system.support.Alongside;
import dev.lockstep.system.support.Child;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.PostgresServer;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.SecuredHive;
import dev.lockstep.system.support.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Logins as a bank has them, on a real HiveServer2. */
@Tag("slow")
@Alongside
class LoginTest {
  private static final SecuredHive HIVE = new SecuredHive();
  private static Database database;

  @BeforeAll
  static void start() {
    database =
        HIVE.database()
            .execute("create view t as select 1 as id", "create view u as select 2 as id");
    System.setProperty("java.security.krb5.conf", HIVE.krb5Conf().toString());
  }

  private static String config(String url, String login) {
    return "platforms: {lake: {url: '" + url + "', streaming: allow, " + login + "}}";
  }

  private static Platform platform(String url, String login) {
    return new Platform(
        Config.parse(config(url, login), Map.of()).platform("lake"), Probe.Depth.QUICK);
  }

  private static String keytabLogin() {
    return "user: " + SecuredHive.PRINCIPAL + ", keytab: " + HIVE.keytab();
  }

  @Test
  void diffLogsInWithAKeytab(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("lockstep.yaml"), config(HIVE.kerberosUrl(database), keytabLogin()));
    Database reference = PostgresServer.INSTANCE.database().table("t", "id int", "1");
    Child diff =
        Product.launch(
            folder,
            "-Djava.security.krb5.conf=" + HIVE.krb5Conf(),
            List.of("diff", "--source", "lake", "--target", reference.url(), "t"));
    assertThat(diff.exitStatus()).as(diff::output).isZero();
    assertThat(diff.output()).isEqualTo("GREEN   t  1 row equal\n");
  }

  @Test
  void aKeytabOutlastsItsTickets() {
    try (Platform platform = platform(HIVE.kerberosUrl(database), keytabLogin())) {
      assertThat(platform.job().examine().facts()).contains("user: checker");
      Threads.sleep(SecuredHive.TICKET_LIFE.plusSeconds(3));
      assertThat(platform.job().tables(List.of())).as("on the old connection").hasSize(2);
      // A failure drops the connection.
      assertThatThrownBy(
              () -> platform.job().describe("t", new Reading(Map.of("v", "nothing"), Map.of())))
          .hasMessageContaining("nothing");
      assertThat(platform.job().tables(List.of())).as("on a new one").hasSize(2);
    }
  }

  @Test
  void aKeytabOfAnotherPrincipalIsNamed() {
    try (Platform platform =
        platform(
            HIVE.kerberosUrl(database), "user: other@LOCKSTEP.TEST, keytab: " + HIVE.keytab())) {
      assertThatThrownBy(() -> platform.job().tables(List.of()))
          .hasMessageContaining("Kerberos gave no ticket for other@LOCKSTEP.TEST");
    }
  }

  @Test
  void aPasswordIsCheckedByLdap() {
    try (Platform platform =
        platform(database.url(), "user: checker, password: '" + Server.PASSWORD + "'")) {
      assertThat(platform.job().examine().facts()).contains("user: checker");
    }
  }

  @Test
  void aRejectedPasswordIsTriedOnce() {
    int before = HIVE.binds();
    try (Platform platform = platform(database.url(), "user: checker, password: outdated")) {
      IntStream.range(0, 12)
          .parallel()
          .forEach(attempt ->
              assertThatThrownBy(() -> platform.job().tables(List.of()))
                  .hasMessageContaining("it is not tried again")
                  .hasMessageNotContaining("outdated")
                  .isInstanceOfSatisfying(
                      Problem.class, problem -> assertThat(problem.passing()).isFalse()));
    }
    assertThat(HIVE.binds() - before).isEqualTo(1);
  }
}
