package dev.lockstep.model.verdict;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What started a run. */
public enum Trigger {
  @JsonProperty("batch")
  BATCH,
  @JsonProperty("request")
  REQUEST,
  @JsonProperty("schedule")
  SCHEDULE,
  /** The period of the full check. */
  @JsonProperty("period")
  PERIOD,
  /** A batch that did not come. */
  @JsonProperty("due")
  DUE
}
