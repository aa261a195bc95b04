package dev.lockstep.compare.onboard;

import dev.lockstep.model.Both;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.Words;
import dev.lockstep.model.config.CheckSet;
import dev.lockstep.model.config.NameRule;
import dev.lockstep.model.plan.Explorer;
import dev.lockstep.model.plan.TableName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiPredicate;

/** One {@code init}: reads both catalogs, and has a check proposed for each pair of tables. */
public final class Onboarding {
  private final Both<Explorer> platforms;
  private final boolean oneDatabase;
  private final Both<String> names;
  private final Proposer.Access access;

  private final AtomicInteger done = new AtomicInteger();
  private volatile int pairs;

  /** Two platforms may be one database, and so have the same tables. */
  public Onboarding(
      Both<String> names,
      Both<Explorer> platforms,
      boolean oneDatabase,
      boolean findKeys,
      boolean count) {
    this.names = names;
    this.platforms = platforms;
    this.oneDatabase = oneDatabase;
    access = new Proposer.Access(findKeys, count, platforms.source()::count);
  }

  /**
   * A table belongs to the first rule that matches it.
   *
   * @param inForce the checks that there are already
   */
  public Outcome run(List<NameRule> rules, Optional<CheckSet> inForce) {
    BiPredicate<Side, Entry> checked = new Covered(inForce, names)::has;
    List<TablePairs.Pair> found = new ArrayList<>();
    Both<Set<TableName>> seen = Both.of(side -> new HashSet<>());
    Both<List<Entry>> unpaired = Both.of(side -> new ArrayList<>());
    Both<List<String>> unread = Both.of(side -> new ArrayList<>());
    Set<TableName> known = new HashSet<>();
    for (NameRule rule : rules) {
      List<Inventory> taken =
          new Workers(2)
              .map(List.of(Side.values()), side -> Inventory.take(platforms.get(side), rule, side));
      Both<Inventory> sides = new Both<>(taken.get(0), taken.get(1));
      if (sides.source().tables().isEmpty() && sides.source().unread().isEmpty()) {
        throw new Problem(
            "no table on "
                + names.source()
                + " matches "
                + String.join(".", rule.patterns().source().parts()));
      }
      sides.source().tables().stream()
          .filter(it -> checked.test(Side.SOURCE, it))
          .forEach(it -> known.add(fullName(it)));
      var matched =
          new TablePairs(
              rule,
              Both.of(side ->
                  sides.get(side).tables().stream()
                      .filter(
                          it -> !seen.get(side).contains(fullName(it)) && !checked.test(side, it))
                      .toList()));
      found.addAll(matched.pairs());
      for (Side side : Side.values()) {
        matched.pairs().forEach(pair -> seen.get(side).add(fullName(pair.tables().get(side))));
        unpaired.get(side).addAll(matched.unpaired(side));
        unread.get(side).addAll(sides.get(side).unread());
      }
    }
    found.forEach(this::refuseIfOneTable);
    pairs = found.size();
    List<Proposal> proposals =
        new Workers(platforms.source().concurrency()).map(found, this::propose);
    return new Outcome(
        names,
        proposals,
        known.size(),
        Both.of(side ->
            unpaired.get(side).stream()
                .filter(it -> !seen.get(side).contains(fullName(it)))
                .map(it -> it.name().text())
                .distinct()
                .toList()),
        unread);
  }

  /** How far it has come, in words. */
  public String status() {
    return pairs == 0
        ? "reading the catalogs"
        : Words.number(done.get()) + " of " + Words.count(pairs, "table");
  }

  private Proposal propose(TablePairs.Pair pair) {
    Proposal proposal = Proposer.propose(names, pair, access);
    done.incrementAndGet();
    return proposal;
  }

  /** Under two platforms' names, such a check would always be green. */
  private void refuseIfOneTable(TablePairs.Pair pair) {
    if (oneDatabase && fullName(pair.tables().source()).equals(fullName(pair.tables().target()))) {
      throw new Problem(
          "the source and the target are the same table, "
              + fullName(pair.tables().source()).text()
              + "; name the two schemas, as --tables 'old.*=new.*'");
    }
  }

  private static TableName fullName(Entry table) {
    return table.description().table();
  }
}
