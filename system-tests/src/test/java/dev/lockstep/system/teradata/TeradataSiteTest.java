package dev.lockstep.system.teradata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.compare.plan.Planner;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.plan.Reading;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.platforms.Platform;
import dev.lockstep.platforms.probe.Probe;
import dev.lockstep.platforms.scan.Measured;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.PostgresServer;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Server;
import dev.lockstep.system.support.TeradataStandIn;
import dev.lockstep.system.teradata.StandInDriver.Request;
import dev.lockstep.system.teradata.StandInDriver.Verb;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a site installs and allows, and what Lockstep asks of it, on the stand-in. */
class TeradataSiteTest {
  private static final String COLUMNS = "id int, name varchar(9), code latin(9)";

  private final Database teradata =
      TeradataStandIn.INSTANCE.database().table("t", COLUMNS, "1,数,a");
  private final Database postgres =
      PostgresServer.INSTANCE.database().table("t", COLUMNS.replace("latin", "varchar"), "1,数,a");

  private Product.Outcome doctor() {
    return Product.run("doctor", teradata.url());
  }

  private Verdict diff(String... options) {
    return Product.verdict(
        teradata,
        postgres,
        Stream.concat(Stream.of("t"), Stream.of(options)).toArray(String[]::new));
  }

  private List<String> sent(Verb verb) {
    return StandInDriver.requests(teradata.name()).stream()
        .filter(request -> request.verb() == verb)
        .map(Request::text)
        .toList();
  }

  @Test
  void withNoFunctionsTheDoctorNamesBothAndOnlyStreamingCompares() {
    teradata.execute("drop schema syslib cascade");

    Product.Outcome doctor = doctor();

    assertThat(doctor.status()).isEqualTo(1);
    assertThat(doctor.out())
        .contains(
            "fault: it has no working MD5 function: install hash_md5(VARCHAR(32000) CHARACTER SET"
                + " LATIN)",
            "and for text, install udf_utf16to8(VARCHAR(8000) CHARACTER SET UNICODE)",
            "GRANT EXECUTE FUNCTION");
    assertThat(diff().summary()).contains("forbids streaming", "see lockstep doctor");
    assertThat(diff("--streaming", "avoid").status()).isEqualTo(Status.GREEN);
  }

  @Test
  void withNoCharsetFunctionOnlyTextWithACharsetIsHashed() {
    teradata.execute("drop function syslib.udf_utf16to8");

    Verdict verdict = diff("--charset", "GBK");

    assertThat(doctor().out()).contains("are not hashed in SQL; install udf_utf16to8");
    assertThat(verdict.status()).isEqualTo(Status.YELLOW);
    assertThat(verdict.notes()).singleElement().asString().startsWith("name was not compared");
  }

  @Test
  void functionsAreFoundInAnotherDatabase() {
    teradata.execute("alter schema syslib rename to \"Global Functions\"");

    assertThat(doctor().out()).startsWith("GREEN").contains("\"Global Functions\".hash_md5 works");
    assertThat(diff().status()).isEqualTo(Status.GREEN);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "revoke execute on function syslib.hash_md5 from public",
        "create or replace function syslib.hash_md5(t text) returns text return md5(left(t, 1000))",
        "create or replace function syslib.hash_md5(t text) returns text"
            + " return md5(t || case when length(t) % 64 = 54 then '?' else '' end)"
      })
  void aRefusedOrFaultyMd5IsNotUsed(String change) {
    teradata.execute(change);

    assertThat(doctor().out()).contains("\"syslib\".hash_md5 is refused or gives wrong answers");
    assertThat(diff().status()).isEqualTo(Status.ERROR);
  }

  @Test
  void aCharsetFunctionThatReplacesEmojiIsUsedOnlyForOtherText() {
    teradata.execute(
        "create or replace function syslib.udf_utf16to8(t text) returns text immutable"
            + " return td.latin_of(convert_to(replace(t, '😀', '?'), 'UTF8'))");
    assertThat(diff().status()).isEqualTo(Status.GREEN);

    teradata.execute("update t set name = '😀'");
    postgres.execute("update t set name = '?'");

    assertThat(diff().status()).isEqualTo(Status.ERROR);
  }

  @Test
  void aTypeThatFailsItsTrialIsNamedAndTheOthersAreCompared() {
    teradata.execute(
        "create or replace function td.latin_to_unicode(t text) returns text immutable return t");

    assertThat(diff().summary()).startsWith("1 row equal; code was not compared");
  }

  @Test
  void aRejectedPasswordIsTriedOnce() {
    String wrong = teradata.url().replace(Server.PASSWORD, "hunter2") + ",LOGMECH=LDAP";

    Product.Outcome outcome =
        Product.run("diff", "--source", wrong, "--target", postgres.url(), "t");

    assertThat(outcome.out() + outcome.err())
        .contains("rejected the login")
        .doesNotContain("hunter2");
    assertThat(sent(Verb.LOGON)).singleElement().asString().contains("LOGMECH=LDAP");
  }

  @ParameterizedTest
  @CsvSource({"nologin,false", "connection limit 0,true"})
  void aRevokedLoginIsSuspendedAndAFullServerIsTriedAgain(String option, boolean passing) {
    String user = "user_of_" + teradata.name();
    teradata.execute("create user " + user + " password '" + Server.PASSWORD + "' " + option);

    try (var platform =
        new Platform(
            PlatformConfig.ofUrl("td", teradata.url().replace("checker", user)),
            Probe.Depth.QUICK)) {
      for (int attempt = 0; attempt < 2; attempt++) {
        assertThatThrownBy(() -> platform.job().examine())
            .isInstanceOfSatisfying(
                Problem.class, problem -> assertThat(problem.passing()).isEqualTo(passing));
      }
    }

    assertThat(sent(Verb.LOGON)).hasSize(passing ? 2 : 1);
  }

  @Test
  void aPasswordThatTheDriverQuotesIsHidden() {
    Product.Outcome outcome =
        Product.run(
            "doctor",
            teradata.url().replace(Server.PASSWORD, "hunter,second&part") + ",TMODE=ANSI");

    assertThat(outcome.out())
        .contains("is missing a value")
        .doesNotContain("hunter", "second", "part");
  }

  @Test
  void sessionsAreInUtf8AndHaveABandToWhichANameAddsNothing() {
    try (var platform =
        new Platform(
            PlatformConfig.ofUrl("o'x;ProxyUser=dbc", teradata.url() + ",CHARSET=ASCII"),
            Probe.Depth.QUICK)) {
      platform.job().tables(List.of());
    }

    assertThat(sent(Verb.LOGON)).singleElement().asString().contains("CHARSET=UTF8");
    assertThat(sent(Verb.EXECUTE).get(0)).contains("Lockstep;Platform=o''x_ProxyUser_dbc;'");
    assertThat(Product.run("doctor", teradata.url() + ",CLIENT_CHARSET=GBK").out())
        .contains("--charset");
  }

  @Test
  void everyScanTakesAnAccessLockAndOnlyStreamingCanTakeAUtilitySlot() {
    postgres.execute("update t set code = 'b'");

    assertThat(diff("--key", "id").status()).isEqualTo(Status.RED);
    assertThat(sent(Verb.PREPARE)).isEmpty();
    assertThat(diff("--key", "id", "--streaming", "allow").status()).isEqualTo(Status.RED);

    String start = "/* lockstep check=t */ locking row for access";
    assertThat(sent(Verb.PREPARE)).singleElement().asString().startsWith(start);
    assertThat(sent(Verb.EXECUTE))
        .filteredOn(sql -> sql.contains("from \"public\".\"t\""))
        .isNotEmpty()
        .allMatch(sql -> sql.startsWith(start));
  }

  @Test
  void closingStopsAQueryOnTheServer() throws Exception {
    teradata.execute("create view slow as select 1 as id from pg_sleep(300)");
    String sleeping =
        "select count(*) from pg_stat_activity where wait_event = 'PgSleep' and datname ="
            + " current_database()";
    Check check =
        Config.parse(
                "checks: {t: {source: {platform: a, table: slow}, target: {platform: b, table:"
                    + " slow}}}",
                Map.of())
            .checks()
            .get(0);
    CompletableFuture<Measured> measuring;

    try (var platform =
        new Platform(PlatformConfig.ofUrl("a", teradata.url()), Probe.Depth.QUICK)) {
      Scan scan =
          Planner.planAlone(check, Side.SOURCE, platform.job().describe("slow", Reading.PLAIN))
              .scan(Side.SOURCE, false);
      measuring = CompletableFuture.supplyAsync(() -> platform.job().measure(scan));
      Awaitility.await().until(() -> teradata.queryOne(sleeping).equals("1"));
    }

    Awaitility.await().until(() -> teradata.queryOne(sleeping).equals("0"));
    assertThatThrownBy(measuring::join).hasCauseInstanceOf(Problem.class);
  }
}
