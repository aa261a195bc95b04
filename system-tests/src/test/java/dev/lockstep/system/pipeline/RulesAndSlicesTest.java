package dev.lockstep.system.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.Json;
import dev.lockstep.model.Threads;
import dev.lockstep.model.message.Started;
import dev.lockstep.model.profile.Profile;
import dev.lockstep.model.rule.Depth;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Trigger;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Kafka;
import dev.lockstep.system.support.PostgresServer;
import dev.lockstep.system.support.Up;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Rules, profiles, tiers and unlike slices, through the services. */
class RulesAndSlicesTest extends Pipeline {
  @Override
  String platforms() {
    return "  guarded: {url: '" + up.source.url() + "', mask: amount}\n";
  }

  @Override
  String[] checks() {
    return new String[] {
      Up.check(
          "ruled",
          BY_DAY
              + ", rules: {volume: {metrics: [count, sum(amount), distinct(id)], red: 5%}, one:"
              + " {unique: id}}"),
      Up.check(
          "own",
          BY_DAY + ", rules: {q: {sql: 'select max(amount) as most from own where day = :slice'}}"),
      "  rollup: {source: {platform: old, table: detail}, target: {platform: new, table: rollup},"
          + " depth: rules, "
          + BY_DAY
          + ", rules: {r: {metrics: [count = sum(n), sum(amount) = sum(total)]}}}\n",
      Up.check("spelled", "slice: {column: day, format: yyyyMMdd, from: " + TUESDAY + "}"),
      Up.check("counted", BY_DAY + ", tier: cheap"),
      "tiers: {cheap: {depth: count, full: 1s}}\n",
      "profiles: {nightly: {platform: new, table: watched, schedule: {cron: '*/2 * * * * *'},"
          + " expect: {columns: {amount: {max: 100}}}}}\n"
    };
  }

  @Test
  void rulesRideOnTheRowsScan() throws IOException {
    up.onBoth(days("ruled"));
    up.target.execute("update ruled set amount = 0 where id = 3");
    up.announceBoth("ruled", MONDAY, TUESDAY);
    kafka.verdict("ruled", 2);
    Map<String, Verdict> bySlice =
        kafka.verdicts("ruled").stream().collect(Collectors.toMap(Verdict::slice, it -> it));
    assertThat(bySlice.get(TUESDAY).summary()).isEqualTo("100 rows equal; 2 rules hold");
    assertThat(bySlice.get(MONDAY).rules().getFirst().figures().getFirst())
        .isEqualTo(
            new Verdict.Figure(
                Map.of(), "sum(amount)", "18937.5", "18933.75", "-3.75", Status.YELLOW));
    assertThat(kafka.alerts("ruled", 1).getFirst().summary()).doesNotContain("1893");
    up.announceBoth("ruled", "2027-01-06");
    assertThat(kafka.verdict("ruled", 3).status()).isEqualTo(Status.GREEN);
    assertThat(PostgresServer.INSTANCE.scans("\"ruled\" where \"day\" in (date '2027-01-06'"))
        .isEqualTo(2);
  }

  @Test
  void aQueryGetsEachSliceOfABatch() {
    up.onBoth(days("own"));
    up.announceBoth("own", MONDAY, TUESDAY);
    kafka.verdict("own", 2);
    assertThat(kafka.verdicts("own"))
        .map(it -> it.slice() + " " + it.rules().getFirst().figures().getFirst().target())
        .containsExactlyInAnyOrder(MONDAY + " 375", TUESDAY + " 372.5");
  }

  @Test
  void detailIsHeldAgainstItsAggregate() {
    up.source.execute(days("detail"));
    up.target.execute(
        "create table rollup as select date '"
            + MONDAY
            + "' as day, 50 as n, 9468.75 as total from generate_series(1, 2)");
    kafka.announce("old", "detail", MONDAY, TUESDAY);
    kafka.announce("new", "rollup", MONDAY, TUESDAY);
    kafka.verdict("rollup", 2);
    assertThat(kafka.verdicts("rollup"))
        .map(it -> it.slice() + " " + it.status())
        .containsExactlyInAnyOrder(MONDAY + " GREEN", TUESDAY + " RED");
  }

  @Test
  void eachJobAnnouncesADayAsItsTableSpellsIt() {
    up.source.execute(days("spelled"));
    up.target.execute(
        days("spelled")
            + "; alter table spelled alter day type int using to_char(day, 'YYYYMMDD')::int; delete"
            + " from spelled where day = 20270104");
    kafka.announce("old", "spelled", MONDAY, TUESDAY);
    kafka.announce("new", "spelled", "20270104", "20270105");
    assertThat(kafka.verdict("spelled", 1))
        .extracting(Verdict::slice, Verdict::summary)
        .containsExactly(TUESDAY, "100 rows equal");
    up.target.execute("update spelled set day = 20270106 where id = 1");
    assertThat(call("run", "spelled", "--full", "--wait", "--json").verdict().slices())
        .containsExactly(TUESDAY);
    assertThat(kafka.verdicts("spelled")).noneMatch(it -> MONDAY.equals(it.slice()));
  }

  @Test
  void aFullCheckFindsWhatCountsMissUpToTheLatestSharedDay() {
    up.onBoth(days("counted"));
    up.target.execute(
        "update counted set amount = 0 where id = 3; delete from counted where day > '"
            + TUESDAY
            + "'");
    up.announceBoth("counted", MONDAY);
    assertThat(kafka.verdict("counted", 1))
        .extracting(Verdict::summary, Verdict::depth)
        .containsExactly("100 rows on each side, compared by count only", Depth.COUNT);
    Threads.sleep(Duration.ofSeconds(1));
    up.announceBoth("counted", TUESDAY);
    Verdict full =
        Kafka.await(
                () ->
                    kafka.verdicts("counted").stream()
                        .filter(it -> it.trigger() == Trigger.PERIOD)
                        .findFirst(),
                Optional::isPresent)
            .orElseThrow();
    assertThat(full.summary()).isEqualTo("1 row changed (amount); 1 slice differs");
    assertThat(full.slices()).containsExactly(MONDAY);
    assertThat(call("run", "counted", "--wait", "--json").verdict().depth()).isEqualTo(Depth.COUNT);
    Kafka.await(
        () -> call("rerun", "--check", "counted", "--dry-run", "--json").out(),
        runs -> runs.contains("\"full\":true") && runs.contains("\"full\":false"));
  }

  @Test
  void profilesAreKeptAndCanProposeExpectations() throws IOException {
    up.target.execute(days("watched"));
    List<Profile> kept =
        Kafka.await(
            () -> Json.readList(rest("GET", "/api/profiles?name=nightly", ""), Profile.class),
            all -> all.stream().filter(it -> it.status() == Status.RED).count() > 1);
    assertThat(kept.getFirst().expectations())
        .containsExactly(new Profile.Held("amount is at most 100", Status.RED, "375"));
    Path proposed =
        Files.writeString(
            up.folder.resolve("expect.yaml"),
            rest("GET", "/api/profiles/" + kept.getFirst().id() + "/expectations", ""));
    assertThat(call("profile", "new", "watched", "--keep", "--expect", proposed.toString()).out())
        .startsWith("GREEN")
        .contains("7 of 7 expectations met");
    assertThat(rest("GET", "/api/profiles/" + kept.getFirst().id(), "")).contains("histogram");
    assertThat(call("profile", "new", "nowhere", "--keep").out())
        .contains("there is no table nowhere");
  }

  @Test
  void aCollectorKeepsMaskedValuesOutOfAProfile() throws IOException {
    up.source.execute("create table secret as select 1 as id, 48151623 as amount");
    Profile profile =
        Json.read(call("profile", "guarded", "secret", "--keep", "--json").out(), Profile.class);
    assertThat(profile.columns().getLast().statistics()).containsOnlyKeys("nulls", "distinct");
    String id =
        Json.read(
                rest(
                    "POST",
                    "/api/profiles",
                    "{'platform': 'guarded', 'table': 'secret', 'expect': {'conditions': {'c':"
                        + " 'amount > 5'}}}"),
                Started.class)
            .id();
    assertThat(
            Kafka.await(
                () -> rest("GET", "/api/profiles/" + id, ""), text -> text.contains("summary")))
        .contains("trusted_sql");
    assertThat(
            kafka.topics().stream()
                .filter(it -> it.startsWith("lockstep."))
                .flatMap(topic -> kafka.read(topic).stream()))
        .noneMatch(record -> record.value().contains("48151623"));
  }
}
