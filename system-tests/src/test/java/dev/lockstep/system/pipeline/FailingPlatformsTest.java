package dev.lockstep.system.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.verdict.Status;
import dev.lockstep.system.support.Kafka;
import dev.lockstep.system.support.Up;
import org.junit.jupiter.api.Test;

/** Platforms that are down, that refuse a query, or that never answer. */
class FailingPlatformsTest extends Pipeline {
  @Override
  String[] checks() {
    return new String[] {
      Up.check("failing", ""),
      Up.check("stuck", "timeout: 2s"),
      Up.check("alone", "").replace("platform: new", "platform: down")
    };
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
}
