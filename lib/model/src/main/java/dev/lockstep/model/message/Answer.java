package dev.lockstep.model.message;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.lockstep.model.Failure;
import dev.lockstep.model.Side;
import dev.lockstep.model.bytes.Bytes;
import dev.lockstep.model.config.Limits;
import dev.lockstep.model.measure.Cost;
import dev.lockstep.model.measure.Measurement;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.profile.Profile;

/**
 * What a collector says about a task. The comparator reads the data, and the coordinator the rest.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(Answer.Measured.class),
  @JsonSubTypes.Type(Answer.Chunk.class),
  @JsonSubTypes.Type(Answer.Working.class),
  @JsonSubTypes.Type(Answer.Returned.class),
  @JsonSubTypes.Type(Answer.Described.class),
  @JsonSubTypes.Type(Answer.Finished.class),
  @JsonSubTypes.Type(Answer.Failed.class),
  @JsonSubTypes.Type(Answer.Profiled.class),
  @JsonSubTypes.Type(Answer.Replied.class),
  @JsonSubTypes.Type(Answer.Serving.class)
})
public sealed interface Answer {
  /** For the comparator. */
  sealed interface Data extends Answer {
    Lane lane();
  }

  /** For the coordinator, about one task. */
  sealed interface News extends Answer {
    String taskId();
  }

  /** One slice's measurement, with its share of the scan's cost. */
  record Measured(Side side, Task.Batched slice, Measurement measurement, Cost cost)
      implements Data {
    @Override
    public Lane lane() {
      return slice.lane();
    }
  }

  /**
   * Part of the answer to a look.
   *
   * @param answerId tells apart the answers of a task that ran twice, whose chunks must not mix
   * @param last whether the answer is complete with this chunk
   * @param cost of the whole answer
   */
  record Chunk(
      Lane lane,
      String runId,
      int step,
      Side side,
      String answerId,
      int index,
      boolean last,
      Bytes bytes,
      Cost cost)
      implements Data {}

  /** Renews the task's lease, and says how many rows it has read. */
  record Working(String taskId, String platform, String slot, long rows) implements News {}

  /** The task was not done: it was stuck behind a long one, or it was stopped. */
  record Returned(String taskId, String slot, Cost cost) implements News {}

  /** The table's description: as asked for, or in place of a measurement because it has changed. */
  record Described(String taskId, Description description) implements News {}

  /** All of the task's data is on the topic. */
  record Finished(String taskId, Cost cost) implements News {}

  /** What an errand gave, as JSON. */
  record Replied(String taskId, String document) implements News {}

  /** The profile that was asked for. */
  record Profiled(String taskId, Profile profile) implements News {}

  /** The task failed; if the fault is a passing one, another attempt may succeed. */
  record Failed(String taskId, Failure failure, boolean passing, Cost cost) implements News {}

  /** A collector has started, and these are its platform's limits. */
  record Serving(String platform, Limits limits) implements Answer {}
}
