package dev.lockstep.system.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.lockstep.model.Json;
import dev.lockstep.model.message.Alert;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.PostgresServer;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Up;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Which batches meet in a run, and what is told of it. */
class RunPairingTest extends Pipeline {
  @Override
  String[] checks() {
    return new String[] {
      Up.check("rerun", BY_DAY),
      Up.check("packed", BY_DAY),
      Up.check("unsliced", ""),
      Up.check("late", BY_DAY + ", deadline: 2s"),
      Up.check("round", "deadline: 2s")
    };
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
    // Only the red one cost the queries for the differing row.
    assertThat(green.source())
        .usingRecursiveComparison()
        .ignoringFields("cost")
        .isEqualTo(red.source());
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
}
