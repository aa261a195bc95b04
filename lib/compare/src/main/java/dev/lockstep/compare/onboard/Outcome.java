package dev.lockstep.compare.onboard;

import dev.lockstep.model.Both;
import dev.lockstep.model.Names;
import dev.lockstep.model.Side;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What the two catalogs gave.
 *
 * @param checked how many of the pairs have a check in the config already
 * @param unread what could not be read, each with why
 */
public record Outcome(
    Both<String> platforms,
    List<Proposal> proposals,
    int checked,
    Both<List<String>> unpaired,
    Both<List<String>> unread) {
  /** Each with the number of tables that have it. */
  public Map<String, Long> loadColumns(Side side) {
    return proposals.stream()
        .flatMap(proposal -> proposal.loadColumns().get(side).stream())
        .collect(Collectors.groupingBy(Names::fold, TreeMap::new, Collectors.counting()));
  }
}
