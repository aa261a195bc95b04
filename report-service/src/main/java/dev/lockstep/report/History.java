package dev.lockstep.report;

import dev.lockstep.messaging.Received;
import dev.lockstep.messaging.store.Rows;
import dev.lockstep.messaging.store.Store;
import dev.lockstep.messaging.store.Stores;
import dev.lockstep.messaging.store.Tx;
import dev.lockstep.model.message.Alert;
import dev.lockstep.model.message.Topics;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import io.micrometer.core.instrument.MeterRegistry;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.inject.Singleton;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.jboss.logging.Logger;

/** Stores each verdict once, and raises its alert in the same transaction. */
@Singleton
public class History {
  static final String NAME = "report";

  private static final Logger LOG = Logger.getLogger(History.class);

  private final Store store;
  private final MeterRegistry meters;

  History(Stores stores, MeterRegistry meters) {
    store = stores.open(NAME);
    this.meters = meters;
  }

  @Incoming("report-verdicts")
  @Blocking
  void verdicts(ConsumerRecords<byte[], byte[]> records) {
    store.consume(Received.all(records), this::remember);
  }

  private void remember(Tx tx, List<Received> messages) {
    List<Verdict> verdicts = messages.stream().map(message -> message.read(Verdict.class)).toList();
    Rows<VerdictRow> history = tx.rows(VerdictRow.class);
    Rows<StandingRow> standings = tx.rows(StandingRow.class);
    history.preload(verdicts.stream().map(Verdict::id).toList());
    standings.preload(verdicts.stream().map(StandingRow::id).toList());
    for (int i = 0; i < verdicts.size(); i++) {
      Verdict verdict = verdicts.get(i);
      if (history.find(verdict.id()).isEmpty()) {
        Status previous =
            standings.find(StandingRow.id(verdict)).map(standing -> standing.status).orElse(null);
        history.put(new VerdictRow(verdict, messages.get(i).text()));
        standings.put(new StandingRow(verdict));
        if (!verdict.trial()) {
          Alert.of(verdict, previous).ifPresent(alert -> raise(tx, alert));
        }
      }
    }
  }

  private void raise(Tx tx, Alert alert) {
    tx.send(Topics.ALERTS, alert.check(), alert.verdictId(), alert);
    tx.afterCommit(() -> {
      meters.counter("lockstep.alerts", "status", alert.status().label()).increment();
      LOG.infof(
          "%s: %s%s: %s",
          alert.status().label(),
          alert.check(),
          alert.slice() == null ? "" : " " + alert.slice(),
          alert.summary());
    });
  }
}
