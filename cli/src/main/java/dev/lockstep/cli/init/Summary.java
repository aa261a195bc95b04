package dev.lockstep.cli.init;

import static java.util.stream.Collectors.joining;

import dev.lockstep.cli.terminal.Terminal;
import dev.lockstep.compare.onboard.Outcome;
import dev.lockstep.compare.onboard.Proposal;
import dev.lockstep.compare.onboard.Tier;
import dev.lockstep.model.Side;
import dev.lockstep.model.Words;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tells a person what {@code init} found. The config has each detail. */
public record Summary(Outcome outcome, PrintWriter out) {
  private static final int DIFFERENCES_SHOWN = 10;

  public void print(boolean keysSought) {
    long keyless = count(it -> it.keyed() == Proposal.Keyed.NOT);
    long unsized = count(it -> !it.sized());
    line(
        "keys",
        counts(
                Map.entry("declared", count(it -> it.keyed() == Proposal.Keyed.DECLARED)),
                Map.entry("found in the data", count(it -> it.keyed() == Proposal.Keyed.FOUND)),
                Map.entry("with none", keyless))
            + (keyless > 0 && !keysSought ? " (--find-keys looks in the data)" : ""));
    line(
        "slices",
        counts(
            Map.entry("by a column", count(it -> it.slice() != null)),
            Map.entry("whole", count(it -> it.slice() == null))));
    line(
        "tiers",
        Stream.of(Tier.values())
                .map(tier -> counts(Map.entry(tier.label(), count(it -> it.tier() == tier))))
                .filter(words -> !words.isEmpty())
                .collect(joining(", "))
            + (unsized > 0
                ? " (" + Words.number(unsized) + " of unknown size; --count reads them)"
                : ""));
    line(
        "renamed",
        Words.list(
            outcome.proposals().stream()
                .flatMap(it ->
                    it.rename().entrySet().stream()
                        .map(pair -> name(it) + "." + pair.getKey() + " → " + pair.getValue()))
                .toList()));
    for (Side side : Side.values()) {
      String on = "on " + outcome.platforms().get(side) + ": ";
      List<String> loaded =
          outcome.loadColumns(side).entrySet().stream()
              .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
              .map(it -> it.getKey() + " (" + Words.count(it.getValue(), "table") + ")")
              .toList();
      line("by the load", loaded.isEmpty() ? "" : on + Words.list(loaded));
    }
    for (Side side : Side.values()) {
      String on = "on " + outcome.platforms().get(side) + ": ";
      List<String> alone = outcome.unpaired().get(side);
      List<String> unread = outcome.unread().get(side);
      line("no partner", alone.isEmpty() ? "" : on + Words.list(alone));
      line("not read", unread.isEmpty() ? "" : on + Words.list(unread));
    }
    List<String> differences =
        outcome.proposals().stream()
            .flatMap(it -> it.differences().stream().map(words -> name(it) + ": " + words))
            .toList();
    differences.stream().limit(DIFFERENCES_SHOWN).forEach(words -> line("schema", words));
    if (differences.size() > DIFFERENCES_SHOWN) {
      line(
          "schema",
          "and "
              + Words.number(differences.size() - DIFFERENCES_SHOWN)
              + " more, each above its check");
    }
    line(
        "cannot run",
        Words.list(
            outcome.proposals().stream().filter(it -> !it.runs()).map(Summary::name).toList()));
  }

  private static String name(Proposal proposal) {
    return proposal.tables().source().text();
  }

  private long count(Predicate<Proposal> test) {
    return outcome.proposals().stream().filter(test).count();
  }

  @SafeVarargs
  private static String counts(Map.Entry<String, Long>... counts) {
    return Stream.of(counts)
        .filter(count -> count.getValue() > 0)
        .map(count -> Words.number(count.getValue()) + " " + count.getKey())
        .collect(joining(", "));
  }

  private void line(String label, String words) {
    if (!words.isEmpty()) {
      out.println("  " + Terminal.faint("%-13s".formatted(label)) + Words.plain(words));
    }
  }
}
