package dev.lockstep.coordinator;

import dev.lockstep.messaging.store.Rows;
import dev.lockstep.messaging.store.Tx;
import dev.lockstep.model.Json;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Threads;
import dev.lockstep.model.Words;
import dev.lockstep.model.config.Limits;
import dev.lockstep.model.measure.Measurement;
import dev.lockstep.model.message.Answer;
import dev.lockstep.model.message.Task;
import dev.lockstep.model.plan.Explorer;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Survey;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * Asks a platform's collector, through the queue and so within its limits, and waits. Any
 * coordinator may take in the answer.
 */
record RemoteExplorer(Coordinator coordinator, String platform) implements Explorer {
  private static final Duration POLL = Duration.ofMillis(50);
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  /** Stores an errand's answer for whoever waits. */
  static void leave(Tx tx, Answer.News answer) {
    Rows<SettingRow> rows = tx.rows(SettingRow.class);
    if (rows.find(answer.taskId()).isEmpty()) {
      rows.put(new SettingRow(answer.taskId(), Json.write(answer)));
    }
  }

  @Override
  public Listed list(List<String> qualifier) {
    return ask(new Task.Listing(qualifier), Listed.class);
  }

  @Override
  public Described describeEach(List<String> tables) {
    return ask(new Task.Describing(tables), Described.class);
  }

  @Override
  public Survey survey(List<String> schema) {
    return ask(new Task.Surveying(schema), Survey.class);
  }

  @Override
  public Measurement count(Scan scan) {
    return ask(new Task.Counting(scan), Measurement.class);
  }

  /** The queue holds back what the platform has no room for. */
  @Override
  public int concurrency() {
    return Limits.USUAL.concurrency();
  }

  private <T> T ask(Task.Errand errand, Class<T> type) {
    String id = "errand." + UUID.randomUUID();
    var _ =
        coordinator.request(turn -> {
          turn.queue.add(id, platform, "init", errand);
          return () -> id;
        });
    for (Instant end = Instant.now().plus(PATIENCE);
        Instant.now().isBefore(end);
        Threads.sleep(POLL)) {
      Optional<Answer> answer = coordinator.withRulebook((tx, _) -> take(tx, id));
      if (answer.orElse(null) instanceof Answer.Failed failed) {
        throw new Problem(failed.failure().reason(), failed.failure().detail(), failed.passing());
      }
      if (answer.orElse(null) instanceof Answer.Replied replied) {
        return Json.read(replied.document(), type);
      }
    }
    var _ =
        coordinator.request(turn -> {
          turn.queue.find(id).ifPresent(turn.queue::remove);
          return () -> take(turn.tx, id);
        });
    throw new Problem(
        "the collector of " + platform + " did not answer within " + Words.duration(PATIENCE),
        null,
        true);
  }

  private static Optional<Answer> take(Tx tx, String id) {
    Rows<SettingRow> rows = tx.rows(SettingRow.class);
    Optional<SettingRow> row = rows.find(id);
    row.ifPresent(rows::remove);
    return row.map(it -> Json.read(it.value, Answer.class));
  }
}
