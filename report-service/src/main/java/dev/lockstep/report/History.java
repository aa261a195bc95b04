package dev.lockstep.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.lockstep.messaging.Received;
import dev.lockstep.messaging.store.Rows;
import dev.lockstep.messaging.store.Store;
import dev.lockstep.messaging.store.Stores;
import dev.lockstep.messaging.store.Tx;
import dev.lockstep.model.Json;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Words;
import dev.lockstep.model.config.RerunRequest;
import dev.lockstep.model.config.RunRequest;
import dev.lockstep.model.message.Alert;
import dev.lockstep.model.message.Topics;
import dev.lockstep.model.profile.Profile;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import io.micrometer.core.instrument.MeterRegistry;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.jboss.logging.Logger;

/** Stores each verdict and profile once, and raises a verdict's alert in the same transaction. */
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

  @Incoming("report-profiles")
  @Blocking
  void profiles(ConsumerRecords<byte[], byte[]> records) {
    store.consume(
        Received.all(records),
        (tx, messages) -> {
          Rows<ProfileRow> rows = tx.rows(ProfileRow.class);
          messages.stream()
              .map(message -> new ProfileRow(message.read(Profile.class), message.text()))
              .filter(row -> rows.find(row.id).isEmpty())
              .forEachOrdered(rows::put);
        });
  }

  /** The runs whose latest verdicts match. No run can make up for a batch that never came. */
  List<RunRequest> standing(RerunRequest wanted) {
    List<String> found = new ArrayList<>();
    store.transact(tx ->
        found.addAll(
            tx.selectTexts(
"""
select cast(json_build_object('check', v.check_name, 'slices', array_remove(array[v.slice], null), 'full', v.full_check) as text)
from report.standings s join report.verdicts v on v.id = s.verdict_id
where not v.overdue and position(v.status in ?1) > 0 and v.judged_at >= ?2 and v.judged_at < ?3 and ?4 in ('', v.check_name)
order by v.position limit ?5\
""",
                wanted.status().stream().map(Status::label).collect(joining(" ")),
                start(requireNonNullElse(wanted.since(), LocalDate.EPOCH)),
                wanted.until() == null
                    ? tx.now().plus(Duration.ofDays(1))
                    : start(wanted.until().plusDays(1)),
                requireNonNullElse(wanted.check(), ""),
                RunRequest.MOST + 1)));
    if (found.size() > RunRequest.MOST) {
      throw new Problem(
          "more than " + Words.number(RunRequest.MOST) + " runs match; narrow the days");
    }
    return found.stream().map(text -> Json.read(text, RunRequest.class)).toList();
  }

  private static Instant start(LocalDate day) {
    return day.atStartOfDay(ZoneOffset.UTC).toInstant();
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
