package dev.lockstep.comparator;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import dev.lockstep.compare.judge.Inquiry;
import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.model.measure.Cost;
import dev.lockstep.model.message.Answer;
import dev.lockstep.model.message.Notice;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Where a lane's current run stands. Its fields are its stored form. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
final class Docket {
  long revision;

  /** The run that has no verdict yet. */
  Notice.@Nullable Opened open;

  /** The last run that got a verdict. */
  @Nullable String judged;

  /** The drill-down's state, and which of its steps the answers must be for. */
  @Nullable Inquiry inquiry;

  int step;

  /** For each side that has answered in full, the ids of its chunks. */
  Map<Side, List<String>> answered = new TreeMap<>();

  /** What the open run's closer looks have cost. */
  Both<Cost> looks = Both.of(_ -> Cost.NONE);

  boolean expects(Answer.Chunk chunk) {
    return open != null
        && inquiry != null
        && open.run().id().equals(chunk.runId())
        && step == chunk.step()
        && !answered.containsKey(chunk.side());
  }
}
