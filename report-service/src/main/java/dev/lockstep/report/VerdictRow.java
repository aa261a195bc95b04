package dev.lockstep.report;

import dev.lockstep.messaging.store.Stored;
import dev.lockstep.model.verdict.Trigger;
import dev.lockstep.model.verdict.Verdict;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Entity(name = "ReportVerdict")
@Table(schema = History.NAME, name = "verdicts")
class VerdictRow implements Stored {
  @Id String id;

  /** The order of arrival, given by the database. */
  @Column(insertable = false, updatable = false)
  long position;

  @Column(name = "check_name")
  String check;

  @Nullable String slice;
  String status;

  @Column(name = "judged_at")
  Instant judgedAt;

  /** Whether it says only that a batch is overdue. */
  boolean overdue;

  @Column(name = "full_check")
  boolean fullCheck;

  /** As it was on the topic. */
  String document;

  VerdictRow() {}

  VerdictRow(Verdict verdict, String document) {
    id = verdict.id();
    check = verdict.check();
    slice = verdict.slice();
    status = verdict.status().label();
    judgedAt = verdict.judgedAt();
    fullCheck = verdict.full();
    overdue = verdict.trigger() == Trigger.DUE;
    this.document = document;
  }

  @Override
  public String id() {
    return id;
  }
}
