package dev.lockstep.system.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.message.Topics;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Kafka;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Up;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

/** How events are taken in: resent, misspelt, unreadable, or waited on. */
class BatchEventsTest extends Pipeline {
  @Override
  String[] checks() {
    return new String[] {
      Up.check("resent", BY_DAY),
      Up.check("bad", BY_DAY),
      Up.check("waited", BY_DAY),
      Up.check("spelt", BY_DAY),
      Up.check("spelt", BY_DAY)
          .replace(" spelt:", " respelt:")
          .replace("table: spelt", "table: public.SPELT")
    };
  }

  private Product.Outcome batchDone(String... args) {
    return Product.run(
        Stream.concat(
                Stream.of("batch-done", "--kafka-port", Integer.toString(up.kafkaPort)),
                Stream.of(args))
            .toArray(String[]::new));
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
}
