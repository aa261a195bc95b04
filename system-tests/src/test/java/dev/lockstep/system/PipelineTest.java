package dev.lockstep.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.lockstep.model.Json;
import dev.lockstep.model.message.Alert;
import dev.lockstep.model.message.Topics;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.standalone.embedded.Ports;
import dev.lockstep.system.support.AsyncApi;
import dev.lockstep.system.support.Kafka;
import dev.lockstep.system.support.PostgresServer;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Server;
import dev.lockstep.system.support.Up;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs through the topics and commands of one {@code lockstep up}. Each test has a check of its
 * own.
 */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PipelineTest {
  private static final String BY_DAY = "slice: {column: day}";
  private static final String MONDAY = "2027-01-04";
  private static final String TUESDAY = "2027-01-05";

  private Up up;
  private Kafka kafka;

  @BeforeAll
  void start(@TempDir Path folder) throws IOException {
    up = new Up(folder);
    up.configure(
        "  down: {url: 'jdbc:postgresql://127.0.0.1:" + Ports.any() + "/none'}\n",
        Up.check("rerun", BY_DAY),
        Up.check("packed", BY_DAY),
        Up.check("resent", BY_DAY),
        Up.check("unsliced", ""),
        Up.check("late", BY_DAY + ", deadline: 2s"),
        Up.check("moved", BY_DAY),
        Up.check("drift", BY_DAY),
        Up.check("newborn", BY_DAY),
        Up.check("failing", ""),
        Up.check("bad", BY_DAY),
        Up.check("waited", BY_DAY),
        Up.check("large", ""),
        Up.check("wide", ""),
        Up.check("overtaken", ""),
        Up.check("misfit", "key: id"),
        Up.check("stuck", "timeout: 2s"),
        Up.check("round", "deadline: 2s"),
        Up.check("spelt", BY_DAY),
        Up.check("spelt", BY_DAY)
            .replace(" spelt:", " respelt:")
            .replace("table: spelt", "table: public.SPELT"),
        Up.check("alone", "").replace("platform: new", "platform: down"));
    up.start();
    kafka = up.kafka;
  }

  /** Every message that the tests caused is held against the event reference. */
  @AfterAll
  void stop() throws IOException {
    try (Up stack = up) {
      var reference = new AsyncApi();
      for (String topic : reference.topics()) {
        for (ConsumerRecord<String, String> record : kafka.read(topic)) {
          if (!topic.equals(Topics.BATCHES) || record.headers().iterator().hasNext()) {
            assertThat(reference.faults(record)).as(record::value).isEmpty();
          }
        }
      }
      assertThat(reference.faults(new ConsumerRecord<>(Topics.VERDICTS, 0, 0, "k", "{\"id\":1}")))
          .isNotEmpty();
      assertThat(
              kafka.topics().stream()
                  .filter(topic -> topic.startsWith("lockstep."))
                  .flatMap(topic -> kafka.read(topic).stream()))
          .noneMatch(record -> record.value().contains(Server.PASSWORD));
      assertThat(stack.process.output()).doesNotContain(Server.PASSWORD).doesNotContain("\tat ");
    }
  }

  private static String days(String table) {
    return "create table %s as select n as id, date '%s' + n %% 3 as day, n * 1.25 as amount from generate_series(1, 300) n; alter table %1$s add primary key (id)"
        .formatted(table, MONDAY);
  }

  private Product.Outcome batchDone(String... args) {
    return Product.run(
        Stream.concat(
                Stream.of("batch-done", "--kafka-port", Integer.toString(up.kafkaPort)),
                Stream.of(args))
            .toArray(String[]::new));
  }

  private List<Verdict> rest(String query) throws IOException, InterruptedException {
    return List.of(
        Json.read(Product.get(up.port, "/api/verdicts?" + query).body(), Verdict[].class));
  }

  @Test
  void aRerunIsJudgedAgainstTheStandingMeasurement() throws Exception {
    up.onBoth(days("rerun"));
    up.target.execute("update rerun set amount = 98765.43 where id = 3");
    kafka.announce("new", "rerun", MONDAY);
    kafka.announce("old", "RERUN", MONDAY);
    Verdict red = kafka.verdict("rerun", 1);
    assertThat(red.differences())
        .containsExactly(
            new Verdict.Difference(
                Verdict.Difference.Type.CHANGED,
                Map.of("id", "3"),
                Map.of("amount", new Verdict.Change("3.75", "98765.43"))));

    up.source.execute("delete from rerun");
    up.target.execute("update rerun set amount = 3.75 where id = 3");
    kafka.announce("new", "rerun", MONDAY);
    Verdict green = kafka.verdict("rerun", 2);
    assertThat(green.summary()).isEqualTo("100 rows equal");
    assertThat(green.source()).isEqualTo(red.source());
    assertThat(green.target().generation()).isEqualTo(2);
    assertThat(kafka.alerts("rerun", 2))
        .containsExactly(
            new Alert("rerun", MONDAY, Status.RED, null, "1 row changed (amount)", red.id()),
            new Alert("rerun", MONDAY, Status.GREEN, Status.RED, "100 rows equal", green.id()));

    assertThat(rest("check=rerun")).containsExactly(green, red);
    assertThat(rest("check=rerun&status=red&slice=" + MONDAY)).containsExactly(red);
    assertThat(rest("check=rerun&latest=true")).containsExactly(green);
    assertThat(rest("check=rerun&limit=1&before=" + green.id())).containsExactly(red);
    assertThat(Product.get(up.port, "/api/verdicts?before=none").statusCode()).isEqualTo(400);
    assertThat(rest("check=x'%20or%20''='")).isEmpty();
    assertThat(Json.read(Product.get(up.port, "/api/verdicts/" + red.id()).body(), Verdict.class))
        .isEqualTo(red);
    assertThat(Product.get(up.port, "/api/verdicts/none").statusCode()).isEqualTo(404);
    assertThat(Product.get(up.port, "/api/verdicts?chek=rerun"))
        .extracting(HttpResponse::statusCode, HttpResponse::body)
        .containsExactly(400, "{\"error\":\"unknown parameter 'chek' (did you mean 'check'?)\"}");
  }

  @Test
  void severalDaysCostOneScan() throws IOException {
    up.onBoth(days("packed"));
    up.announceBoth("packed", MONDAY, TUESDAY, "2027-01-09");
    kafka.verdict("packed", 3);
    assertThat(kafka.verdicts("packed"))
        .extracting(Verdict::slice, Verdict::summary)
        .containsExactlyInAnyOrder(
            tuple(MONDAY, "100 rows equal"),
            tuple(TUESDAY, "100 rows equal"),
            tuple("2027-01-09", "0 rows equal; the slice matches no row on either side"));
    assertThat(PostgresServer.INSTANCE.scans("\"packed\"")).isEqualTo(2);
  }

  @Test
  void aResentEventHasNoEffect() {
    up.onBoth(days("resent"));
    assertThat(batchDone("old", "resent", MONDAY, "--batch-id", "a").status()).isZero();
    Verdict first =
        batchDone("new", "resent", MONDAY, "--batch-id", "b", "--wait", "--json").verdict();
    up.target.execute("delete from resent");
    assertThat(batchDone("new", "resent", MONDAY, "--batch-id", "b", "--wait", "--json").verdict())
        .isEqualTo(first);
    Verdict next =
        batchDone("new", "resent", MONDAY, "--batch-id", "c", "--wait", "--json").verdict();
    assertThat(next.summary()).isEqualTo("100 rows missing");
    assertThat(kafka.verdicts("resent")).containsExactly(first, next);
    assertThat(batchDone("old", "resent", MONDAY, "--batch-id", "a", "--wait", "--json").verdict())
        .isEqualTo(next);
  }

  @Test
  void batchesWithNoSlicePairOnce() {
    up.onBoth(days("unsliced"));
    up.announceBoth("unsliced");
    assertThat(kafka.verdict("unsliced", 1).status()).isEqualTo(Status.GREEN);
    up.source.execute("update unsliced set amount = 0");
    kafka.announce("old", "unsliced");
    kafka.awaitMeasured("old", "unsliced", 2);
    up.target.execute("update unsliced set amount = 0");
    kafka.announce("new", "unsliced");
    assertThat(kafka.verdict("unsliced", 2).status()).isEqualTo(Status.GREEN);
  }

  @Test
  void aSideThatMissesTheDeadlineIsAnErrorAndIsJudgedIfItComes() {
    up.onBoth(days("late"));
    kafka.announce("old", "late", MONDAY);
    assertThat(kafka.verdict("late", 1))
        .extracting(Verdict::status, Verdict::summary)
        .containsExactly(Status.ERROR, "new announced no batch of late within 2s of old's");
    kafka.announce("new", "late", MONDAY);
    assertThat(kafka.verdict("late", 2).status()).isEqualTo(Status.GREEN);
  }

  @Test
  void aTableThatMovedIsNotMeasuredAgain() {
    up.onBoth(days("moved"));
    up.source.execute("update moved set amount = 0 where id <= 60");
    kafka.announce("old", "moved", MONDAY);
    kafka.awaitMeasured("old", "moved", 1);
    up.source.execute("update moved set amount = 3.75 where id = 3");
    kafka.announce("new", "moved", MONDAY);
    Verdict verdict = kafka.verdict("moved", 1);
    assertThat(verdict.status()).isEqualTo(Status.RED);
    assertThat(verdict.rows().exact()).isFalse();
    assertThat(verdict.causes()).extracting(Verdict.Cause::kind).containsExactly("data-changed");
    assertThat(verdict.differences())
        .extracting(difference -> difference.key().get("id"))
        .isNotEmpty()
        .doesNotContain("3");
  }

  @Test
  void aNewColumnIsNeverLeftUnchecked() {
    up.onBoth(days("drift"));
    up.announceBoth("drift", MONDAY);
    assertThat(kafka.verdict("drift", 1).status()).isEqualTo(Status.GREEN);

    up.source.execute("alter table drift add note text default 'a'");
    kafka.announce("old", "drift", MONDAY);
    assertThat(kafka.verdict("drift", 2).summary())
        .isEqualTo("100 rows equal; the target lacks note");

    up.target.execute("alter table drift add note text default 'b'");
    kafka.announce("new", "drift", MONDAY);
    Verdict verdict = kafka.verdict("drift", 3);
    assertThat(verdict.summary()).isEqualTo("100 rows changed (note)");
    assertThat(verdict.notes())
        .singleElement()
        .asString()
        .startsWith("the source was measured again");
  }

  @Test
  void aWholeTableIsNeverMeasuredForABatchThatALaterOneReplaced() {
    up.onBoth(days("overtaken"));
    kafka.announce("old", "overtaken", MONDAY);
    kafka.awaitMeasured("old", "overtaken", 1);
    up.source.execute("alter table overtaken add note text; update overtaken set amount = 0");
    kafka.announce("old", "overtaken", TUESDAY);
    kafka.awaitMeasured("old", "overtaken", 2);
    up.target.execute("alter table overtaken add note text");
    kafka.announce("new", "overtaken", MONDAY);
    assertThat(kafka.verdict("overtaken", 1))
        .extracting(Verdict::slice, Verdict::summary)
        .containsExactly(
            MONDAY, "a later batch changed overtaken on old before this one could be measured");
  }

  @Test
  void aRuleThatOneTableBreaksIsForgottenWhenThatIsPutRight() {
    up.onBoth(days("misfit"));
    up.target.execute("alter table misfit rename id to code");
    kafka.announce("old", "misfit", MONDAY);
    assertThat(kafka.verdict("misfit", 1).summary())
        .startsWith("key: there is no column id in misfit on new");
    kafka.awaitMeasured("old", "misfit", 1);
    up.source.execute("delete from misfit");
    up.target.execute("alter table misfit rename code to id");
    kafka.announce("new", "misfit", MONDAY);
    assertThat(kafka.verdict("misfit", 2).summary()).isEqualTo("300 rows equal");
  }

  @Test
  void aRunThatTimesOutLeavesNoQueryRunning() {
    up.source.execute("create view stuck as select pg_sleep(600)::text as v");
    up.target.execute("create table stuck (v text)");
    up.announceBoth("stuck", MONDAY);
    assertThat(kafka.verdict("stuck", 1).summary()).startsWith("the run did not end within 2s");
    Kafka.await(
        () ->
            up.source.queryOne(
                "select count(*) from pg_stat_activity where wait_event = 'PgSleep'"),
        "0"::equals);
    assertThat(kafka.verdicts("stuck")).hasSize(1);
  }

  @Test
  void aLateBatchWithNoSliceIsMarkedAsSuch() {
    up.onBoth(days("round"));
    kafka.announce("old", "round");
    assertThat(kafka.verdict("round", 1).status()).isEqualTo(Status.ERROR);
    kafka.announce("new", "round");
    kafka.announce("old", "round");
    assertThat(kafka.verdict("round", 2).notes())
        .singleElement()
        .asString()
        .startsWith("the target's batch has no slice and came after a missed deadline");
  }

  @Test
  void anEventReachesEveryCheckOfItsTableHoweverThatIsSpelt() {
    up.onBoth(days("spelt"));
    up.announceBoth("spelt", MONDAY);
    kafka.verdict("spelt", 1);
    up.announceBoth("public.spelt", TUESDAY);
    assertThat(kafka.verdict("respelt", 1).slice()).isEqualTo(TUESDAY);
    assertThat(kafka.verdict("spelt", 2).slice()).isEqualTo(TUESDAY);
    up.announceBoth("spelt", "2027-01-06");
    assertThat(kafka.verdict("respelt", 2).slice()).isEqualTo("2027-01-06");
    assertThat(batchDone("new", "staging.spelt", "--wait").err())
        .contains("no check has the table staging.spelt on new (did you mean");
  }

  @Test
  void aSideIsMeasuredBeforeTheOthersTableExists() {
    up.source.execute(days("newborn"));
    kafka.announce("old", "newborn", MONDAY);
    kafka.awaitMeasured("old", "newborn", 1);
    up.source.execute("delete from newborn");
    up.target.execute(days("newborn"));
    kafka.announce("new", "newborn", MONDAY);
    assertThat(kafka.verdict("newborn", 1).summary()).isEqualTo("100 rows equal");
  }

  @Test
  void aSideIsMeasuredWhileTheOtherPlatformIsDown() {
    up.source.execute(days("alone"));
    kafka.announce("old", "alone", MONDAY);
    kafka.awaitMeasured("old", "alone", 1);
    kafka.announce("down", "alone", MONDAY);
    assertThat(kafka.verdict("alone", 1).summary()).startsWith("cannot connect to down");
  }

  @Test
  void aFailedQueryIsAnErrorWhoseAlertHoldsNoValue() {
    up.source.execute(
        "create table raw as select 'private' as v; create view failing as select v::int from raw");
    up.target.execute("create table failing (v int)");
    kafka.announce("old", "failing", MONDAY);
    assertThat(kafka.verdict("failing", 1).summary())
        .contains("invalid input syntax")
        .contains("private");
    assertThat(kafka.alerts("failing", 1).get(0).summary())
        .isEqualTo("cannot read public.failing on old");
    kafka.announce("new", "failing", MONDAY);
    assertThat(kafka.verdict("failing", 2).status()).isEqualTo(Status.ERROR);
    up.source.execute("delete from raw");
    kafka.announce("old", "failing", MONDAY);
    assertThat(kafka.verdict("failing", 3).status()).isEqualTo(Status.GREEN);
  }

  @Test
  void badMessagesAreSetAsideAndTheStreamGoesOn() throws Exception {
    up.onBoth(days("bad"));
    kafka.publish(Topics.BATCHES, "{not json");
    List<String> internal = List.of(Topics.RUNS, Topics.PROGRESS, Topics.tasks("old"));
    internal.forEach(topic -> kafka.publish(topic, "[\"" + topic + "\"]"));
    kafka.announce("old", "no_such_table");
    kafka.announce("old", "bad", "x' or '1'='1", MONDAY);
    kafka.announce("new", "bad", MONDAY);
    assertThat(kafka.verdict("bad", 1).status()).isEqualTo(Status.GREEN);
    Map<String, String> reasons =
        Kafka.await(
            () ->
                kafka.read(Topics.DEAD_LETTERS).stream()
                    .filter(record -> !record.value().contains("waited"))
                    .collect(
                        Collectors.toMap(
                            ConsumerRecord::value,
                            record ->
                                new String(
                                    record.headers().lastHeader(Topics.REASON_HEADER).value(),
                                    UTF_8))),
            found -> found.size() == 5);
    assertThat(reasons.get("{not json")).startsWith("not JSON");
    assertThat(
            reasons.get("{\"platform\":\"old\",\"table\":\"bad\",\"slices\":[\"x' or '1'='1\"]}"))
        .contains("is no value of day (date)");
    assertThat(kafka.verdicts("bad")).hasSize(1);
    assertThat(Product.get(up.port, "/q/metrics").body())
        .containsPattern("lockstep_batches_total\\{outcome=\"no_check\",?} [1-9]");
    assertThat(up.process.output()).contains("no check has the table no_such_table on old");
  }

  @Test
  void waitingEndsWithTheVerdictsOrWithWhyThereWillBeNone() {
    up.onBoth(days("waited"));
    up.target.execute("delete from waited where id = 1");
    kafka.announce("old", "waited", MONDAY, TUESDAY);
    Product.Outcome outcome = batchDone("new", "waited", MONDAY, TUESDAY, "--wait");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out())
        .contains("GREEN   waited " + MONDAY, "RED     waited " + TUESDAY, "missing  id=1");
    assertThat(batchDone("new", "waited", "monday", "--wait", "--batch-id", "x"))
        .isEqualTo(batchDone("new", "waited", "monday", "--wait", "--batch-id", "x"))
        .isEqualTo(
            new Product.Outcome(
                2,
                "",
                "lockstep: the slice 'monday' is no value of day (date): write it like"
                    + " 2027-01-03\n"));
    assertThat(batchDone("new", "nothing", "--wait"))
        .isEqualTo(new Product.Outcome(2, "", "lockstep: no check has the table nothing on new\n"));
  }

  @Test
  void aLargeTableIsDrilledInChunksAndEstimatedPastTheBudget() throws IOException {
    up.onBoth(
        "create table large as select n as id, md5(n::text) as v from generate_series(1, 800000) n;"
            + " alter table large add primary key (id)");
    up.target.execute("update large set v = '' where id % 20 = 0");
    up.announceBoth("large", MONDAY);
    assertThat(kafka.verdict("large", 1).rows())
        .isEqualTo(new Verdict.RowCounts(800_000, 800_000, 760_000, 40_000, 0, 0, true));
    assertThat(PostgresServer.INSTANCE.scans("\"large\")"))
        .as("scans of the whole table")
        .isEqualTo(2);

    up.target.execute("update large set v = ''");
    kafka.announce("new", "large", MONDAY);
    Verdict verdict = kafka.verdict("large", 2);
    assertThat(verdict.rows())
        .isEqualTo(new Verdict.RowCounts(800_000, 800_000, 0, 800_000, 0, 0, false));
    assertThat(verdict.differences()).hasSize(100);
  }

  @Test
  void aWideTableWithAHugeCellFitsInItsMessages() {
    String columns =
        IntStream.range(0, 1500).mapToObj(i -> ", n::smallint as c" + i).collect(joining());
    up.onBoth(
        "create table wide as select n as id, ''::text as big"
            + columns
            + " from generate_series(1, 200) n");
    up.target.execute(
        "update wide set big = repeat('x', 20000000) where id = 1; update wide set c1499 = 0");
    up.announceBoth("wide");
    Verdict verdict = kafka.verdict("wide", 1);
    assertThat(verdict.summary()).isEqualTo("200 rows missing, 200 extra");
    assertThat(verdict.columns()).hasSize(1502);
  }
}
