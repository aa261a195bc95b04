package dev.lockstep.coordinator;

import dev.lockstep.messaging.Received;
import dev.lockstep.model.Threads;
import io.smallrye.reactive.messaging.kafka.KafkaClientService;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Knows up to when the batch events have been read. After an outage an event may be on time and yet
 * unread, and no deadline may pass on its account.
 */
final class Intake {
  static final String CHANNEL = "coordinator-batches";

  /** Events that were fetched have reached the coordinator within this time. */
  private static final Duration IN_TRANSIT = Duration.ofMillis(300);

  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private final KafkaClientService clients;
  private Instant readUpTo = Instant.EPOCH;
  private long reads;
  private boolean reading;

  Intake(KafkaClientService clients) {
    this.clients = clients;
  }

  synchronized Instant readUpTo() {
    return readUpTo;
  }

  void read(List<Received> events, Runnable admit) {
    synchronized (this) {
      reading = true;
      reads++;
    }
    try {
      admit.run();
      events.forEach(event ->
          reach(
              Instant.ofEpochMilli(
                  Math.min(event.record().timestamp(), System.currentTimeMillis()))));
    } finally {
      synchronized (this) {
        reading = false;
      }
    }
  }

  /** When no event comes, only the brokers can tell that none is waiting. */
  void askBrokers() {
    Instant now = Instant.now();
    long before = idleReads();
    if (before >= 0 && atEnd()) {
      Threads.sleep(IN_TRANSIT);
      if (idleReads() == before) {
        reach(now);
      }
    }
  }

  private synchronized long idleReads() {
    return reading ? -1 : reads;
  }

  private synchronized void reach(Instant time) {
    readUpTo = time.isAfter(readUpTo) ? time : readUpTo;
  }

  private boolean atEnd() {
    return clients
        .getConsumer(CHANNEL)
        .runOnPollingThread(consumer -> {
          return !consumer.assignment().isEmpty()
              && consumer.endOffsets(consumer.assignment(), PATIENCE).entrySet().stream()
                  .allMatch(end -> consumer.position(end.getKey(), PATIENCE) >= end.getValue());
        })
        .await()
        .indefinitely();
  }
}
