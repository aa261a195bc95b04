package dev.lockstep.model.message;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.lockstep.model.Ids;
import dev.lockstep.model.Side;
import dev.lockstep.model.measure.Look;
import dev.lockstep.model.measure.Measurement;
import dev.lockstep.model.plan.Explorer;
import dev.lockstep.model.plan.Reading;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Survey;
import dev.lockstep.model.profile.ProfileSpec;
import java.time.Duration;
import java.util.List;

/** Work for a collector, for a check or a profile of this name. */
public record Task(String id, String check, Work work) {
  /** How long a task stays a collector's without word from it. */
  public static final Duration LEASE = Duration.ofSeconds(10);

  /** What there is to do. */
  @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
  @JsonSubTypes({
    @JsonSubTypes.Type(Describe.class),
    @JsonSubTypes.Type(Measure.class),
    @JsonSubTypes.Type(Examine.class),
    @JsonSubTypes.Type(Profiling.class),
    @JsonSubTypes.Type(Listing.class),
    @JsonSubTypes.Type(Describing.class),
    @JsonSubTypes.Type(Surveying.class),
    @JsonSubTypes.Type(Counting.class)
  })
  public sealed interface Work {}

  /** For one side of a check. */
  public sealed interface OfSide extends Work {
    Side side();
  }

  /** One call of an {@link Explorer}, for which someone waits. */
  public sealed interface Errand extends Work {
    Record run(Explorer platform);
  }

  /** Lists a schema. */
  public record Listing(List<String> qualifier) implements Errand {
    @Override
    public Explorer.Listed run(Explorer platform) {
      return platform.list(qualifier);
    }
  }

  /** Describes some tables. */
  public record Describing(List<String> tables) implements Errand {
    @Override
    public Explorer.Described run(Explorer platform) {
      return platform.describeEach(tables);
    }
  }

  /** Reads a schema's statistics. */
  public record Surveying(List<String> schema) implements Errand {
    @Override
    public Survey run(Explorer platform) {
      return platform.survey(schema);
    }
  }

  /** Counts a table's rows and repeated keys. */
  public record Counting(Scan scan) implements Errand {
    @Override
    public Measurement run(Explorer platform) {
      return platform.count(scan);
    }
  }

  /** Describe a table's values, in a profile with this id. */
  public record Profiling(String profileId, ProfileSpec spec) implements Work {}

  /** Report a table's columns and key. */
  public record Describe(Side side, String table, Reading reading) implements OfSide {}

  /** Measure these slices in one scan. */
  public record Measure(Side side, Scan scan, List<Batched> slices) implements OfSide {}

  /** Take a closer look, as one step of a run's drill-down. */
  public record Examine(Side side, Scan scan, Batched slice, String runId, int step, Look look)
      implements OfSide {}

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
