package dev.lockstep.model.message;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.lockstep.model.Ids;
import dev.lockstep.model.Side;
import dev.lockstep.model.measure.Look;
import dev.lockstep.model.plan.Reading;
import dev.lockstep.model.plan.Scan;
import java.time.Duration;
import java.util.List;

/** Work for a collector. */
public record Task(String id, String check, Work work) {
  /** How long a task stays a collector's without word from it. */
  public static final Duration LEASE = Duration.ofSeconds(10);

  /** What there is to do, for which side of the check. */
  @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
  @JsonSubTypes({
    @JsonSubTypes.Type(Describe.class),
    @JsonSubTypes.Type(Measure.class),
    @JsonSubTypes.Type(Examine.class)
  })
  public sealed interface Work {
    Side side();
  }

  /** Report a table's columns and key. */
  public record Describe(Side side, String table, Reading reading) implements Work {}

  /** Measure these slices in one scan. */
  public record Measure(Side side, Scan scan, List<Batched> slices) implements Work {}

  /** Take a closer look, as one step of a run's drill-down. */
  public record Examine(Side side, Scan scan, Batched slice, String runId, int step, Look look)
      implements Work {}

  /**
   * A slice as one batch left it.
   *
   * @param sequence numbers the measurements asked for in the lane; a side's highest stands
   */
  public record Batched(Lane lane, long sequence) {
    public String id() {
      return Ids.of(lane.id(), Long.toString(sequence));
    }
  }
}
