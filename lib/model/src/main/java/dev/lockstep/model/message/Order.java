package dev.lockstep.model.message;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Instant;
import java.util.List;

/** What the coordinator tells a collector. Orders are keyed by their slot. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({@JsonSubTypes.Type(Order.Start.class), @JsonSubTypes.Type(Order.Stop.class)})
public sealed interface Order {
  /**
   * Run these tasks one after another, in one slot of the platform's budget. They go together since
   * a small task takes less time than the trip to the coordinator for the next.
   *
   * @param spare further places, for a scan on several connections
   */
  record Start(String slot, Instant releasedAt, List<Task> tasks, int spare) implements Order {}

  /** Nobody waits for this task any more: cancel its query. */
  record Stop(String taskId) implements Order {}
}
