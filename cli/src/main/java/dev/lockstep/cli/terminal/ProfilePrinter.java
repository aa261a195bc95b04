package dev.lockstep.cli.terminal;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Words;
import dev.lockstep.model.profile.Profile;
import dev.lockstep.model.rule.Metric;
import dev.lockstep.model.rule.Tallied;
import dev.lockstep.model.verdict.Status;
import java.io.PrintWriter;
import java.util.List;

/** Prints a profile for people. */
public final class ProfilePrinter {
  private static final int BAR = 30;

  private final VerdictPrinter printer;

  public ProfilePrinter(PrintWriter out) {
    printer = new VerdictPrinter(out, false, false);
  }

  public void print(Profile profile) {
    printer.headline(profile.status(), profile.name(), profile.summary());
    for (Profile.Held held : profile.expectations()) {
      printer.line(
          Terminal.coloured(
                  held.status(), held.status() == Status.GREEN ? "met      " : "not met  ")
              + Words.plain(held.name())
              + Terminal.faint(": " + Words.plain(held.found())));
    }
    profile.columns().forEach(this::column);
  }

  private void column(Profile.Field column) {
    printer.line(
        Terminal.bold(Words.plain(column.name()))
            + "  "
            + Terminal.faint(Words.plain(column.type()) + (column.masked() ? ", masked" : "")));
    printer.line(
        "  "
            + column.statistics().entrySet().stream()
                .filter(it ->
                    it.getValue() != null
                        && !(it.getKey().equals(Metric.IRREGULAR.label())
                            && it.getValue().equals("0")))
                .map(it -> Terminal.faint(it.getKey() + " ") + it.getValue())
                .collect(joining("  ")));
    if (!column.frequent().isEmpty()) {
      printer.line(
          "  "
              + Terminal.faint("commonest ")
              + column.frequent().stream()
                  .map(it ->
                      VerdictPrinter.value(it.value())
                          + Terminal.faint(" (" + Words.number(it.rows()) + ")"))
                  .collect(joining(", ")));
    }
    long most = column.histogram().stream().mapToLong(Tallied.Bin::rows).max().orElse(1);
    int width = column.histogram().stream().mapToInt(bin -> bin.from().length()).max().orElse(0);
    for (Tallied.Bin bin :
        column.histogram().size() > 1 ? column.histogram() : List.<Tallied.Bin>of()) {
      printer.line(
          "  "
              + Terminal.faint("from ")
              + " ".repeat(width - bin.from().length())
              + bin.from()
              + " "
              + "▇".repeat((int) Math.ceilDiv(bin.rows() * BAR, most))
              + " "
              + Terminal.faint(Words.number(bin.rows())));
    }
  }
}
