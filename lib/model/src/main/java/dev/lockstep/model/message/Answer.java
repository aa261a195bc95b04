package dev.lockstep.model.message;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.lockstep.model.Failure;
import dev.lockstep.model.Side;
import dev.lockstep.model.bytes.Bytes;
import dev.lockstep.model.measure.Measurement;
import dev.lockstep.model.plan.Description;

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

  /** One slice's measurement. */
  record Measured(Side side, Task.Batched slice, Measurement measurement) implements Data {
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
   */
  record Chunk(
      Lane lane,
      String runId,
      int step,
      Side side,
      String answerId,
      int index,
      boolean last,
      Bytes bytes)
      implements Data {}

  /** Renews the task's lease. */
  record Working(String taskId, String platform, String slot) implements News {}

  /** The task was not done: it was stuck behind a long one, or it was stopped. */
  record Returned(String taskId, String slot) implements News {}

  /** The table's description: as asked for, or in place of a measurement because it has changed. */
  record Described(String taskId, Description description) implements News {}

  /** All of the task's data is on the topic. */
  record Finished(String taskId) implements News {}

  /** The task failed; if the fault is a passing one, another attempt may succeed. */
  record Failed(String taskId, Failure failure, boolean passing) implements News {}

  /** A collector has started, and its platform may run this many tasks at once. */
  record Serving(String platform, int concurrency) implements Answer {}
}
