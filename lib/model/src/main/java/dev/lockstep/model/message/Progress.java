package dev.lockstep.model.message;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** What the comparator tells the coordinator about a run. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(Progress.LookCloser.class),
  @JsonSubTypes.Type(Progress.Judged.class)
})
public sealed interface Progress {
  Lane lane();

  String runId();

  /** The run needs this look at one side. */
  record LookCloser(Task.Examine work) implements Progress {
    @Override
    public Lane lane() {
      return work.slice().lane();
    }

    @Override
    public String runId() {
      return work.runId();
    }
  }

  /** The run has its verdict. */
  record Judged(Lane lane, String runId) implements Progress {}
}
