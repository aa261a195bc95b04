package dev.lockstep.system.pipeline;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.Both;
import dev.lockstep.model.Json;
import dev.lockstep.model.message.Activity;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.standalone.embedded.Postgres;
import dev.lockstep.system.support.Kafka;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Up;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What Lockstep may take from a platform. */
class BudgetsTest extends Pipeline {
  private static String on(String platform, String name, String settings) {
    return Up.check(new Both<>(platform, "new"), name, settings);
  }

  @Override
  String platforms() {
    LocalTime later = LocalTime.now(ZoneOffset.UTC).plusHours(3).truncatedTo(ChronoUnit.MINUTES);
    // Where it is about noon, so that no day ends during the test.
    int offset = 12 - LocalTime.now(ZoneOffset.UTC).getHour();
    return Stream.of(
            "brief: {statement_timeout: 1s",
            "night: {hours: '" + later + "-" + later.plusHours(1) + "'",
            "thrifty: {daily_budget: 3s, zone: '" + ZoneOffset.ofHours(offset) + "'",
            "held: {concurrency: 2")
        .map(platform -> "  " + platform + ", url: '" + up.source.url() + "'}\n")
        .collect(joining());
  }

  @Override
  String[] checks() {
    return new String[] {
      on("brief", "endless", ""),
      on("night", "heavy", "heavy: true, timeout: 1s"),
      on("night", "light", ""),
      on("thrifty", "low", "priority: -1"),
      on("thrifty", "high", "priority: 1"),
      on("held", "gated", "timeout: 3s"),
      on("held", "lonely", "deadline: 1s")
    };
  }

  private void sleeper(String name, double seconds) {
    up.source.execute("create view " + name + " as select pg_sleep(" + seconds + ")::text as v");
    up.target.execute("create table " + name + " as select '' as v");
  }

  private Product.Outcome run(String check) {
    return call("run", check, "--wait", "--json");
  }

  private String deferred(String check) {
    call("run", check);
    return Kafka.await(
        () -> call("status").out(), text -> text.contains(check + ": measure deferred"));
  }

  /** The services' own database. */
  private void inState(String sql) throws Exception {
    Path folder = up.folder.resolve("my data/postgres");
    try (Connection state =
        DriverManager.getConnection(
            "jdbc:postgresql://127.0.0.1:"
                + Files.readAllLines(folder.resolve("data/postmaster.pid")).get(3)
                + "/"
                + Postgres.STATE_DATABASE,
            "postgres",
            Files.readString(folder.resolve("password")).strip())) {
      state.createStatement().execute(sql);
    }
  }

  private String labelled(String check) {
    return up.source.queryOne(
        "select count(*) from pg_stat_activity where state = 'active' and query like '/* lockstep"
            + " check="
            + check
            + " */%'");
  }

  @Test
  void aQueryEndsAtItsTimeOut() {
    sleeper("endless", 600);
    assertThat(run("endless").verdict().summary())
        .isEqualTo("cannot read public.endless on brief within its statement_timeout of 1s");
    Kafka.await(() -> labelled("endless"), "0"::equals);
  }

  @Test
  void aHeavyCheckWaitsForItsHoursAndDoesNotTimeOut() {
    up.onBoth("create table heavy (v int); create table light (v int)");
    assertThat(deferred("heavy")).contains("outside the hours for heavy checks");
    assertThat(run("light").verdict().status()).isEqualTo(Status.GREEN);
    Kafka.await(
        () -> Json.readList(rest("GET", "/api/runs", ""), Activity.class),
        runs ->
            runs.stream()
                .anyMatch(it ->
                    it.check().equals("heavy")
                        && it.dueAt().isAfter(Instant.now().plus(Duration.ofHours(2)))));
    assertThat(kafka.verdicts("heavy")).isEmpty();
  }

  @Test
  void theLowestTierGivesWayToOneThatHasYetToCome() throws Exception {
    sleeper("low", 1.6);
    sleeper("high", 1.6);
    assertThat(run("low").verdict().source().cost().millis()).isGreaterThanOrEqualTo(1600);
    assertThat(run("high").verdict().status()).isEqualTo(Status.GREEN);
    Kafka.await(() -> rest("GET", "/api/platforms", ""), text -> !text.contains("\"running\""));
    inState(
        "select pg_advisory_xact_lock(hashtext('lockstep.coordinator')); update coordinator.costs"
            + " set day = day - 1; update coordinator.platforms set document ="
            + " regexp_replace(document, '\"day\":\"[^\"]*', '\"day\":\"2020-01-01')");
    assertThat(deferred("low")).contains("over the daily budget", "0s of 3s spent today");
    assertThat(run("high").verdict().status()).isEqualTo(Status.GREEN);
    assertThat(deferred("high")).contains("thrifty  0 queued, 2 deferred");
  }

  @Test
  void aPauseStopsQueriesAndHoldsDeadlinesUntilItEnds() throws Exception {
    up.onBoth("create table lonely (v int)");
    up.source.execute("create view gated as select pg_advisory_xact_lock_shared(7)::text as v");
    up.target.execute("create table gated as select '' as v");
    assertThat(run("gated").status()).isZero();
    try (Connection gate = up.source.connect()) {
      gate.createStatement().execute("select pg_advisory_lock(7)");
      call("run", "gated");
      Kafka.await(() -> labelled("gated"), "1"::equals);
      assertThat(call("pause", "held").out()).isEqualTo("held is paused\n");
      Kafka.await(() -> labelled("gated"), "0"::equals);
    }
    kafka.announce("new", "lonely");
    Kafka.await(
        () ->
            Json.readList(rest("GET", "/api/runs", ""), Activity.class).stream()
                .filter(it -> it.dueAt().isAfter(Instant.now().plus(Duration.ofDays(999))))
                .map(Activity::check)
                .toList(),
        held -> held.containsAll(List.of("gated", "lonely")));
    assertThat(kafka.verdicts("gated")).hasSize(1);
    assertThat(kafka.verdicts("lonely")).isEmpty();
    assertThat(rest("POST", "/api/platforms/held/resume", "")).contains("\"paused\":false");
    assertThat(kafka.verdict("gated", 2).status()).isEqualTo(Status.GREEN);
    assertThat(kafka.verdict("lonely", 1).summary()).contains("announced no batch");
    assertThat(call("pause", "hled").err()).contains("did you mean 'held'");
  }
}
