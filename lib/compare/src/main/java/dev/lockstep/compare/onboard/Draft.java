package dev.lockstep.compare.onboard;

import dev.lockstep.model.Side;
import dev.lockstep.model.Words;
import dev.lockstep.model.config.CheckPattern;
import dev.lockstep.model.config.Setting;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The text of a config: all of an earlier one, and the proposed checks with their remarks. */
public final class Draft {
  private final StringBuilder text = new StringBuilder();
  private final Outcome outcome;
  private final boolean trial;

  private Draft(Outcome outcome, boolean trial) {
    this.outcome = outcome;
    this.trial = trial;
  }

  /** The base has both platforms, or none. */
  public static String write(Setting.Entries base, Outcome outcome, boolean trial) {
    var draft = new Draft(outcome, trial);
    draft.platforms(base.under("platforms"));
    base.entries()
        .forEach((key, value) -> {
          if (!List.of("platforms", "tiers", "checks").contains(key)) {
            draft.text.append(value.yaml(key, 0));
          }
        });
    draft.tiers(base.under("tiers"));
    draft.checks(base.under("checks"));
    draft.leftOut();
    return draft.text.toString();
  }

  private void platforms(Setting.Entries platforms) {
    if (platforms.entries().isEmpty()) {
      Stream.of(Side.values())
          .forEach(side ->
              list(
                  "The load seems to fill these columns on "
                      + outcome.platforms().get(side)
                      + ". To leave them out of every check, list them in that platform's exclude:",
                  List.copyOf(outcome.loadColumns(side).keySet())));
      return;
    }
    text.append("platforms:\n");
    platforms
        .entries()
        .forEach((name, platform) -> {
          text.append(platform.yaml(name, 1).indent(2));
          List<String> loaded =
              Stream.of(Side.values())
                  .filter(side -> outcome.platforms().get(side).equals(name))
                  .flatMap(side -> outcome.loadColumns(side).keySet().stream())
                  .distinct()
                  .toList();
          if (!loaded.isEmpty() && !platforms.under(name).entries().containsKey("exclude")) {
            comment(4, "The load seems to fill these columns. To leave them out of every check:");
            comment(4, Setting.of(loaded).yaml("exclude", 0).strip());
          }
        });
  }

  private void tiers(Setting.Entries stated) {
    Setting.Entries tiers = stated;
    for (Tier tier : Tier.values()) {
      if (!stated.entries().containsKey(tier.label())) {
        tiers =
            tiers.with(
                tier.label(),
                new Setting.Entries()
                    .with("priority", Setting.of(Integer.toString(tier.priority))));
      }
    }
    text.append('\n').append(tiers.yaml("tiers", 1));
  }

  private void checks(Setting.Entries stated) {
    text.append("\nchecks:\n");
    stated.entries().forEach((name, check) -> text.append(check.yaml(name, 1).indent(2)));
    Set<String> names = new HashSet<>(stated.entries().keySet());
    for (Proposal proposal : outcome.proposals()) {
      String wanted =
          String.join(".", proposal.tables().source().parts()).replace(CheckPattern.SEPARATOR, '_');
      String name = wanted;
      for (int n = 2; !names.add(name); n++) {
        name = wanted + "_" + n;
      }
      proposal.remarks().forEach(remark -> comment(2, remark));
      proposal.differences().forEach(difference -> comment(2, "schema: " + difference));
      text.append(check(proposal).yaml(name, 1).indent(2));
    }
  }

  private Setting check(Proposal proposal) {
    var check = new Setting.Entries();
    for (Side side : Side.values()) {
      check =
          check.with(
              side.label(),
              new Setting.Entries()
                  .with("platform", Setting.of(outcome.platforms().get(side)))
                  .with("table", Setting.of(proposal.tables().get(side).text())));
    }
    if (!proposal.key().isEmpty()) {
      check = check.with("key", Setting.of(proposal.key()));
    }
    if (!proposal.rename().isEmpty()) {
      var renames = new Setting.Entries();
      proposal.rename().forEach((from, to) -> renames.entries().put(from, Setting.of(to)));
      check = check.with("rename", renames);
    }
    if (proposal.slice() != null) {
      check =
          check.with("slice", new Setting.Entries().with("column", Setting.of(proposal.slice())));
    }
    check = check.with("tier", Setting.of(proposal.tier().label()));
    return trial ? check.with("trial", Setting.of("true")) : check;
  }

  private void leftOut() {
    for (Side side : Side.values()) {
      list(
          "Only on " + outcome.platforms().get(side) + ", and so not checked:",
          outcome.unpaired().get(side));
      list(
          "Could not be read on " + outcome.platforms().get(side) + ":",
          outcome.unread().get(side));
    }
  }

  private void list(String heading, List<String> lines) {
    if (!lines.isEmpty()) {
      text.append('\n');
      comment(0, heading);
      lines.forEach(line -> comment(0, "  " + line));
    }
  }

  /** A line break in a name must not end the comment, nor an odd character spoil the file. */
  private void comment(int indent, String words) {
    text.append(" ".repeat(indent))
        .append("# ")
        .append(Words.plain(words).replaceAll("[\\p{Cn}\\p{Cs}]", "?"))
        .append('\n');
  }
}
