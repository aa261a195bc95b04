package dev.lockstep.model.message;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.lockstep.model.Both;
import dev.lockstep.model.Failure;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.verdict.Run;

/** Tells the comparator which run is a lane's current one. The highest revision stands. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({@JsonSubTypes.Type(Notice.Opened.class), @JsonSubTypes.Type(Notice.GivenUp.class)})
public sealed interface Notice {
  Lane lane();

  long revision();

  Run run();

  /** Both batches have come: judge the run when the measurements with these sequences are in. */
  record Opened(Lane lane, long revision, Run run, Plan plan, Both<Long> sequences)
      implements Notice {}

  /** The run cannot be completed: its verdict is an error, unless it has one already. */
  record GivenUp(Lane lane, long revision, Run run, Failure failure) implements Notice {}
}
