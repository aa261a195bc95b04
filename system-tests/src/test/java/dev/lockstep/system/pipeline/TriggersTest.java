package dev.lockstep.system.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.Json;
import dev.lockstep.model.message.Activity;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Trigger;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Kafka;
import dev.lockstep.system.support.PostgresServer;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Up;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What starts a run, beside a batch event on the topic. */
class TriggersTest extends Pipeline {
  private static final String OFTEN = "cron: '* * * * * *'";

  @Override
  String[] checks() {
    String today = LocalDate.now(ZoneOffset.UTC).toString();
    String tomorrow = LocalDate.now(ZoneOffset.UTC).plusDays(1).toString();
    return new String[] {
      Up.check("posted", BY_DAY),
      Up.check("lineage", BY_DAY),
      Up.check("asked", BY_DAY),
      Up.check("slow", ""),
      Up.check("again", BY_DAY),
      Up.check("labelled", ""),
      Up.check("apart", BY_DAY + ", deadline: 2s"),
      Up.check(
          "timed", "schedule: {cron: '*/2 * * * * *', zone: Pacific/Kiritimati, slice: today}"),
      Up.check("dead", "due: {" + OFTEN + ", slice: yesterday}"),
      Up.check("silent", "due: {cron: '*/4 * * * * *'}"),
      Up.check("resting", "due: {" + OFTEN + ", calendar: off}"),
      "calendars: {off: {weekend: [], holidays: [" + today + ", " + tomorrow + "]}}\n",
      "openlineage: {'postgres://db:5432/shop.public': {platform: old, slice: today},"
          + " 'hive://store:9083/dw': {platform: new, slice: yesterday, zone: Asia/Shanghai}}\n"
    };
  }

  @Test
  void aBatchCanBePosted() throws Exception {
    up.onBoth(days("posted"));
    for (String platform : List.of("old", "new")) {
      rest(
          "POST",
          "/api/batches",
          "{'platform': '" + platform + "', 'table': 'posted', 'slice': '" + MONDAY + "'}");
    }
    assertThat(kafka.verdict("posted", 1))
        .extracting(Verdict::summary, Verdict::trigger)
        .containsExactly("100 rows equal", Trigger.BATCH);
    assertThat(rest("POST", "/api/batches", "{'platform': 'old'}")).contains("no 'table'");
    assertThat(
            Kafka.await(
                () -> rest("GET", "/api/verdicts?check=posted", ""), text -> text.length() > 2))
        .contains("\"cost\"");
    assertThat(Product.get(up.port, "/api/openapi.yaml").body()).startsWith("openapi:");
  }

  @Test
  void anOpenLineageRunThatCompletesIsABatch() throws IOException {
    up.onBoth(days("lineage"));
    String airflow =
        "{'eventType': 'COMPLETE', 'eventTime': '2027-01-09T02:00:00Z', 'run': {'runId': 'r1',"
            + " 'facets': {'nominalTime': {'nominalStartTime': '2027-01-04T00:00:00+00:00'}}},"
            + " 'outputs': [{'namespace': 'postgres://db:5432', 'name': 'shop.public.lineage'},"
            + " {'namespace': 's3://other', 'name': 'x'}]}";
    assertThat(rest("POST", "/api/v1/lineage", airflow.replace("COMPLETE", "FAIL")))
        .isEqualTo("[]");
    rest("POST", "/api/v1/lineage", airflow);
    rest("POST", "/api/v1/lineage", airflow);
    rest(
        "POST",
        "/api/v1/lineage",
        "{'eventType': 'COMPLETE', 'eventTime': '2027-01-04T18:00:00.5Z', 'run': {'runId': 'r2'},"
            + " 'outputs': [{'namespace': 'hdfs://nn', 'name': '/dw/l', 'facets': {'symlinks':"
            + " {'identifiers': [{'namespace': 'hive://store:9083', 'name': 'dw.lineage', 'type':"
            + " 'TABLE'}]}}}]}");
    Verdict verdict = kafka.verdict("lineage", 1);
    assertThat(
            List.of(
                verdict.slice(),
                verdict.summary(),
                verdict.source().batchId(),
                verdict.source().generation()))
        .containsExactly(MONDAY, "100 rows equal", "r1", 1L);
  }

  @Test
  void aScheduleRunsInItsZone() {
    up.onBoth(days("timed"));
    LocalDate before = LocalDate.now(ZoneId.of("Pacific/Kiritimati"));
    Verdict verdict =
        Kafka.await(
                () ->
                    kafka.verdicts("timed").stream()
                        .filter(it -> it.status() == Status.GREEN)
                        .findFirst(),
                Optional::isPresent)
            .orElseThrow();
    assertThat(verdict.trigger()).isEqualTo(Trigger.SCHEDULE);
    assertThat(LocalDate.parse(verdict.slice()))
        .isBetween(before, LocalDate.now(ZoneId.of("Pacific/Kiritimati")));
  }

  @Test
  void aBatchThatNoSideAnnouncesIsAnErrorOnABusinessDay() {
    Verdict dead = kafka.verdict("dead", 1);
    assertThat(dead.summary())
        .isEqualTo("a batch is overdue: neither dead on old nor dead on new was announced");
    assertThat(kafka.alerts("dead", 1).getFirst().status()).isEqualTo(Status.ERROR);
    up.onBoth(days("dead"));
    up.announceBoth("dead", dead.slice());
    Kafka.await(
        () -> kafka.verdicts("dead"),
        all -> all.stream().anyMatch(it -> it.status() == Status.GREEN));
    assertThat(kafka.verdicts("resting")).isEmpty();
  }

  @Test
  void silenceTakesThePlaceOfTheLastGreen() throws IOException {
    up.onBoth(days("silent"));
    up.announceBoth("silent");
    Kafka.await(
        () -> kafka.verdicts("silent"),
        all ->
            all.stream().anyMatch(it -> it.status() == Status.GREEN)
                && all.getLast().trigger() == Trigger.DUE);
    Kafka.await(
        () -> rest("GET", "/api/verdicts?check=silent&latest=true&status=green", ""), "[]"::equals);
    assertThat(call("rerun", "--check", "silent").err()).contains("no latest verdict matches");
  }

  @Test
  void aBackfillTakesOneScanASide() throws IOException {
    up.onBoth(days("asked"));
    Product.Outcome outcome = call("run", "asked", MONDAY + "..2027-01-07", "--wait", "--json");
    assertThat(outcome.verdicts())
        .extracting(Verdict::status)
        .containsExactly(Status.GREEN, Status.GREEN, Status.GREEN, Status.YELLOW);
    assertThat(PostgresServer.INSTANCE.scans("/* lockstep check=asked */ copy (select \"id\""))
        .isEqualTo(2);
    assertThat(outcome.verdicts().stream().mapToLong(it -> it.source().cost().rows()).sum())
        .isGreaterThanOrEqualTo(300);
    assertThat(call("run", "askd").err()).contains("did you mean 'asked'");
    assertThat(call("run", "asked", "Monday", "--wait").err()).contains("is no value of day");
  }

  @Test
  void aRunShowsItsProgressAndCanBeCancelled() throws IOException {
    up.source.execute(
        "create view slow as select n, case when n = 90000 then pg_sleep(600)::text end as v from"
            + " generate_series(1, 90000) n");
    up.target.execute("create table slow (n bigint, v text)");
    String id =
        Json.readList(rest("POST", "/api/runs", "{'check': 'slow'}"), Activity.class)
            .getFirst()
            .id();
    Kafka.await(
        () -> Json.read(rest("GET", "/api/runs/" + id, ""), Activity.class),
        run -> run.tasks().stream().anyMatch(task -> task.rows() > 50_000));
    assertThat(rest("GET", "/api/runs", "")).contains(id);
    assertThat(call("status").out()).contains("slow: measure running, ", id);
    assertThat(call("cancel", id).out()).startsWith("slow has ended");
    assertThat(kafka.verdict("slow", 1).summary()).isEqualTo("the run was cancelled");
    Kafka.await(
        () ->
            up.source.queryOne(
                "select count(*) from pg_stat_activity where wait_event = 'PgSleep' and datname ="
                    + " current_database()"),
        "0"::equals);
    assertThat(rest("DELETE", "/api/runs/" + id, "")).contains("\"done\"");
  }

  @Test
  void rerunRepeatsWhatIsRedNow() throws IOException {
    up.onBoth(days("again"));
    up.target.execute("delete from again where id = 3");
    assertThat(call("run", "again", MONDAY, TUESDAY, "--wait").status()).isEqualTo(1);
    String today = kafka.verdict("again", 1).judgedAt().toString().substring(0, 10);
    up.source.execute("delete from again where id = 3");
    assertThat(call("rerun", "--check", "again", "--until", "2020-01-01").out()).isEmpty();
    assertThat(
            rest("POST", "/api/reruns", "{'status': ['green'], 'check': 'again', 'dryRun': true}"))
        .contains(TUESDAY)
        .doesNotContain(MONDAY);
    assertThat(call("rerun", "--check", "again", "--since", today, "--wait", "--json").verdict())
        .extracting(Verdict::slice, Verdict::summary)
        .containsExactly(MONDAY, "99 rows equal");
  }

  @Test
  void aWholeTableIsNotRunAgainForAnEarlierLabel() {
    up.onBoth(days("labelled"));
    up.announceBoth("labelled", MONDAY);
    kafka.verdict("labelled", 1);
    kafka.announce("old", "labelled", TUESDAY);
    kafka.awaitMeasured("old", "labelled", 2);
    assertThat(call("run", "labelled", MONDAY).err()).contains("holds another batch by now");
    assertThat(call("run", "labelled", "first", "--wait").status()).isZero();
    assertThat(call("run", "labelled", "second", "--wait").status()).isZero();
    assertThat(call("run", "labelled", "first").err()).contains("holds another batch by now");
  }

  @Test
  void aRunOnRequestStandsInForNoBatch() {
    up.onBoth(days("apart"));
    assertThat(call("run", "apart", MONDAY, "--wait").status()).isZero();
    kafka.announce("new", "apart", MONDAY);
    assertThat(kafka.verdict("apart", 2).summary()).startsWith("old announced no batch");
  }
}
