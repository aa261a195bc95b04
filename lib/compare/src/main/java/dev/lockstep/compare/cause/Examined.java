package dev.lockstep.compare.cause;

import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.model.value.Value;
import java.util.List;

/**
 * The rows whose values a run has read, each in the order of the plan's pairs. Where there are
 * more, they are a random sample.
 *
 * @param oneSided the rows that only that side has, but for the copies
 * @param copies the rows that a side has more often than the other, which has them too
 * @param equal some rows that both sides have
 * @param related further rows of a side, which may be the other's one-sided rows under other keys
 */
public record Examined(
    List<Both<List<Value>>> changed,
    Both<List<List<Value>>> oneSided,
    Both<List<List<Value>>> copies,
    List<List<Value>> equal,
    Both<List<List<Value>>> related) {
  public int oneSided(Side side) {
    return oneSided.get(side).size() + copies.get(side).size();
  }

  public int differing() {
    return changed.size() + oneSided(Side.SOURCE) + oneSided(Side.TARGET);
  }
}
