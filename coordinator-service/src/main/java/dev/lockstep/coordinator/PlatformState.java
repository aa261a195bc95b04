package dev.lockstep.coordinator;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import dev.lockstep.model.config.Limits;
import java.time.Instant;
import java.time.LocalDate;

/** What the coordinator remembers of a platform. Its fields are its stored form. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
final class PlatformState {
  Limits limits = Limits.USUAL;
  boolean paused;

  /** The time of the day's queries, with what the running ones are expected to take. */
  LocalDate day = LocalDate.EPOCH;

  long spentMillis;

  /** Begins a new day if it is one, and returns it. */
  LocalDate today(Instant now) {
    LocalDate today = LocalDate.ofInstant(now, limits.zone());
    spentMillis = today.equals(day) ? spentMillis : 0;
    day = today;
    return today;
  }
}
