package dev.lockstep.report;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.messaging.store.Stored;
import dev.lockstep.model.Ids;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** The latest verdict of a check and slice, or of its full check. */
@Entity(name = "ReportStanding")
@Table(schema = History.NAME, name = "standings")
class StandingRow implements Stored {
  @Id String id;

  @Enumerated(EnumType.STRING)
  Status status;

  @Column(name = "verdict_id")
  String verdictId;

  StandingRow() {}

  StandingRow(Verdict verdict) {
    id = id(verdict);
    status = verdict.status();
    verdictId = verdict.id();
  }

  static String id(Verdict verdict) {
    return Ids.of(
        verdict.check(), requireNonNullElse(verdict.slice(), ""), Boolean.toString(verdict.full()));
  }

  @Override
  public String id() {
    return id;
  }
}
