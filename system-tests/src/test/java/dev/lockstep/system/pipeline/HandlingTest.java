package dev.lockstep.system.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.Both;
import dev.lockstep.model.Json;
import dev.lockstep.model.message.Answer;
import dev.lockstep.model.message.Topics;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Kafka;
import dev.lockstep.system.support.Up;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

/** Causes, known differences, settle times and masks, through the topics. */
class HandlingTest extends Pipeline {
  private static final String SECRET = "hush-4711";
  private static final Both<String> VAULT = new Both<>("vault", "new");

  @Override
  String platforms() {
    return "  vault: {url: '"
        + up.source.url()
        + "', mask: '*', unmask: [id, day], trusted_sql: id > 0}\nmask_key: "
        + "k".repeat(32)
        + "\n";
  }

  @Override
  String[] checks() {
    return new String[] {
      Up.check("explained", ""),
      Up.check(
          "known", "accept: [{column: amount, cause: rounding, reason: MIG-7, until: 2999-01-01}]"),
      Up.check("replica", "settle: 4s"),
      Up.check("masked", "key: name, mask: [name, amount]"),
      Up.check("leaky", "mask: v"),
      Up.check(VAULT, "noisy", "key: id"),
      Up.check(VAULT, "guarded", "where: id > 0"),
      Up.check(VAULT, "prying", "where: amount > 100")
    };
  }

  @Test
  void aVerdictHasTheCauseAndItsAlertOnlyTheKind() {
    up.onBoth(days("explained"));
    up.target.execute("delete from explained where day = '" + TUESDAY + "'");
    up.announceBoth("explained", MONDAY);
    assertThat(kafka.verdict("explained", 1).causes())
        .singleElement()
        .extracting(Verdict.Cause::message)
        .asString()
        .startsWith("all 100 missing rows have day = " + TUESDAY);
    assertThat(kafka.alerts("explained", 1).get(0).summary())
        .isEqualTo("100 rows missing; missing-range");
  }

  @Test
  void aKnownDifferenceIsYellowAndAnyOtherRed() {
    up.onBoth(days("known"));
    up.target.execute("update known set amount = round(amount, 1)");
    up.announceBoth("known", MONDAY);
    Verdict verdict = kafka.verdict("known", 1);
    assertThat(verdict.status()).isEqualTo(Status.YELLOW);
    assertThat(verdict.causes().get(0).message()).endsWith("(accepted until 2999-01-01: MIG-7)");
    up.target.execute("update known set amount = 1.2 where id = 1");
    kafka.announce("new", "known", MONDAY);
    assertThat(kafka.verdict("known", 2).summary()).isEqualTo("1 row changed (amount)");
  }

  @Test
  void aReplicaThatCatchesUpInTheSettleTimeIsGreen() {
    up.onBoth(days("replica"));
    up.source.execute(
        "update replica set amount = 0 where id < 5; insert into replica values (301)");
    up.announceBoth("replica", MONDAY);
    Kafka.await(
        () -> kafka.read(Topics.PROGRESS),
        all -> all.stream().anyMatch(record -> record.value().contains("\"Again\"")));
    up.target.execute(
        "update replica set amount = 0 where id < 5; insert into replica values (301)");
    // This is not read again, since its key did not differ.
    up.source.execute("update replica set amount = 0 where id = 200");
    Verdict verdict = kafka.verdict("replica", 1);
    assertThat(verdict.summary()).isEqualTo("301 rows equal");
    assertThat(verdict.notes())
        .containsExactly("5 rows differed at first; their keys were read again after 4s");
  }

  @Test
  void noMaskedValueReachesATopicOrALog() {
    up.onBoth(
        "create table masked as select '"
            + SECRET
            + "' || n as name, 987654.25 + n as amount, n as v from generate_series(1, 50) n");
    up.target.execute(
        "update masked set amount = null where v <= 20; delete from masked where v = 50");
    up.source.execute("create view leaky as select name::int as v from masked");
    up.target.execute("create table leaky (v int)");
    up.announceBoth("masked", MONDAY);
    up.announceBoth("leaky", MONDAY);
    Verdict verdict = kafka.verdict("masked", 1);
    assertThat(verdict.summary()).isEqualTo("20 rows changed (amount), 1 missing; nulled");
    assertThat(verdict.differences().get(0).key().get("name"))
        .matches("\\[masked \\p{XDigit}{16}]");
    assertThat(verdict.columns().get(1).metrics())
        .extracting(Verdict.Metric::name)
        .containsExactly("nulls");
    assertThat(kafka.verdict("leaky", 1).summary()).endsWith("may quote a masked value");
    assertThat(everythingSent() + up.process.output())
        .contains("[masked ")
        .doesNotContain(SECRET, "98765", "k".repeat(32));
  }

  @Test
  void aFloatThatItsPlatformMasksKeepsItsNoise() {
    up.onBoth("create table noisy as select id, id * pi() as v from generate_series(1, 50) id");
    up.target.execute("update noisy set v = v * case id when 7 then 1.1 else 1 + 1e-12 end");
    kafka.announce("vault", "noisy", MONDAY);
    kafka.announce("new", "noisy", MONDAY);
    Verdict verdict = kafka.verdict("noisy", 1);
    assertThat(verdict.summary()).isEqualTo("1 row changed (v)");
    assertThat(verdict.notes()).anyMatch(note -> note.startsWith("49 rows equal only within"));
  }

  @Test
  void aPlatformMasksBothSidesAndRunsOnlyTheSqlThatItTrusts() {
    up.onBoth(days("guarded"));
    up.onBoth(days("prying"));
    up.target.execute("update guarded set amount = 7 where id = 1");
    for (String table : List.of("guarded", "prying")) {
      kafka.announce("vault", table, MONDAY);
      kafka.announce("new", table, MONDAY);
    }
    assertThat(kafka.verdict("guarded", 1).differences())
        .singleElement()
        .satisfies(row -> {
          assertThat(row.key()).isEqualTo(Map.of("id", "1"));
          assertThat(
                  List.of(
                      row.columns().get("amount").source(), row.columns().get("amount").target()))
              .allMatch(value -> value.startsWith("[masked"));
        });
    assertThat(kafka.verdict("prying", 1).summary())
        .contains("only if its trusted_sql lists that text");
  }

  /** With what the answers hold in Base64. */
  private String everythingSent() {
    var all = new StringBuilder();
    for (String topic :
        kafka.topics().stream().filter(name -> name.startsWith("lockstep.")).toList()) {
      for (ConsumerRecord<String, String> record : kafka.read(topic)) {
        all.append(record.value());
        if (topic.startsWith(Topics.measurements(""))
            && Json.read(record.value(), Answer.class) instanceof Answer.Chunk chunk) {
          all.append(new String(chunk.bytes().array(), UTF_8));
        }
      }
    }
    return all.toString();
  }
}
