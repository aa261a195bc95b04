package dev.lockstep.cli.terminal;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Json;
import dev.lockstep.model.Threads;
import dev.lockstep.model.Words;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints verdicts for people, or as JSON lines. */
public final class VerdictPrinter {
  private static final int FIGURES_SHOWN = 20;
  private static final String INDENT = "        ";
  private static final Pattern BARE = Pattern.compile("(?!NULL$)[^\\s\",=]+( [^\\s\",=]+)*");

  private final PrintWriter out;
  private final boolean json;
  private final boolean withMetrics;

  public VerdictPrinter(PrintWriter out, boolean json, boolean withMetrics) {
    this.out = out;
    this.json = json;
    this.withMetrics = withMetrics;
    if (json) {
      // It takes as long as a small comparison's queries, which can go on meanwhile.
      Threads.named("json").newThread(() -> Json.prepare(Verdict.class)).start();
    }
  }

  public void print(Verdict verdict) {
    if (json) {
      out.println(Json.write(verdict));
      return;
    }
    headline(
        verdict.status(),
        verdict.check()
            + (verdict.slice() == null ? "" : " " + verdict.slice())
            + (verdict.trial() ? " (on trial)" : ""),
        verdict.summary());
    Verdict.RowCounts rows = verdict.rows();
    if (rows != null && verdict.status() == Status.RED) {
      line(
          Terminal.faint(
              Words.count(rows.source(), "row")
                  + " on the source, "
                  + Words.number(rows.target())
                  + " on the target, "
                  + Words.number(rows.equal())
                  + " equal"));
      causes(verdict);
      verdict.differences().forEach(this::difference);
      long hidden =
          rows.changed() + rows.onlySource() + rows.onlyTarget() - verdict.differences().size();
      if (hidden > 0 && !verdict.differences().isEmpty()) {
        line(Terminal.faint("and " + Words.number(hidden) + " more"));
      }
    } else {
      causes(verdict);
    }
    verdict.rules().forEach(this::rule);
    if (!verdict.slices().isEmpty()) {
      line(pad("slices", 9) + Words.plain(String.join(", ", verdict.slices())));
    }
    verdict.notes().stream()
        .filter(note -> !verdict.summary().endsWith(note))
        .forEach(note -> line(Terminal.faint(pad("note", 9) + Words.plain(note))));
    if (withMetrics) {
      metrics(verdict.columns());
    }
  }

  public void headline(Status status, String name, String summary) {
    out.println(
        Terminal.bold(Terminal.coloured(status, pad(status.name(), INDENT.length())))
            + Terminal.bold(Words.plain(name))
            + "  "
            + Words.plain(summary));
  }

  /** A last line for a run over several tables. */
  public void printTotals(List<Status> statuses) {
    if (!json && statuses.size() > 1) {
      out.println();
      out.println(
          Words.count(statuses.size(), "table")
              + ": "
              + Stream.of(Status.values())
                  .filter(statuses::contains)
                  .map(status ->
                      Terminal.coloured(
                          status, Collections.frequency(statuses, status) + " " + status.label()))
                  .collect(joining(", ")));
    }
  }

  private void causes(Verdict verdict) {
    verdict
        .causes()
        .forEach(cause ->
            line(
                Terminal.bold(pad(cause.accepted() ? "known" : "cause", 9))
                    + Words.plain(cause.message())));
    if (verdict.unexplained() > 0 && !verdict.causes().isEmpty()) {
      line(
          pad("", 9)
              + Words.number(verdict.unexplained())
              + " of the rows examined "
              + (verdict.unexplained() == 1 ? "remains" : "remain")
              + " unexplained");
    }
  }

  private void rule(Verdict.RuleResult rule) {
    line(
        Terminal.coloured(rule.status(), pad(rule.status().label(), 9))
            + Terminal.bold(Words.plain(rule.name()))
            + "  "
            + Words.plain(rule.summary()));
    List<Verdict.Figure> shown =
        rule.figures().stream().filter(it -> withMetrics || it.status() != Status.GREEN).toList();
    shown.stream()
        .limit(withMetrics ? shown.size() : FIGURES_SHOWN)
        .forEach(figure -> line(pad("", 11) + figure(figure)));
    if (!withMetrics && shown.size() > FIGURES_SHOWN) {
      line(pad("", 11) + Terminal.faint("and more; --json has up to 500"));
    }
  }

  private static String figure(Verdict.Figure figure) {
    String group = figure.group().isEmpty() ? "" : named(figure.group()) + "  ";
    if (figure.difference() == null
        && figure.metric().equals("rows")
        && (figure.source() == null || figure.target() == null)) {
      return group
          + (figure.source() == null
              ? figure.target() + " on the target"
              : figure.source() + " on the source");
    }
    String difference =
        figure.difference() == null
            ? ""
            : " (" + (figure.difference().startsWith("-") ? "" : "+") + figure.difference() + ")";
    return group
        + Words.plain(figure.metric())
        + ": "
        + (Objects.equals(figure.source(), figure.target())
            ? value(figure.source())
            : change(figure.source(), figure.target(), figure.status()) + difference);
  }

  private static String named(Map<String, @Nullable String> values) {
    return values.entrySet().stream()
        .map(it -> Words.plain(it.getKey()) + "=" + value(it.getValue()))
        .collect(joining(", "));
  }

  private void difference(Verdict.Difference difference) {
    String kind =
        switch (difference.kind()) {
          case CHANGED -> "changed";
          case ONLY_SOURCE -> "missing";
          case ONLY_TARGET -> "extra";
        };

    List<String> changes = new ArrayList<>();
    difference
        .columns()
        .forEach((column, change) ->
            changes.add(
                Words.plain(column) + ": " + change(change.source(), change.target(), Status.RED)));
    String head = pad(kind, 9) + named(difference.key());
    if (changes.size() == 1) {
      line(head + "  " + changes.get(0));
    } else {
      line(head);
      changes.forEach(change -> line(pad("", 11) + change));
    }
  }

  private void metrics(List<Verdict.ColumnResult> columns) {
    int width =
        columns.stream().mapToInt(column -> Words.plain(column.name()).length()).max().orElse(0)
            + 2;
    for (Verdict.ColumnResult column : columns) {
      if (!column.metrics().isEmpty()) {
        line(
            pad(Words.plain(column.name()), width)
                + column.metrics().stream()
                    .map(metric ->
                        Terminal.faint(metric.name() + " ")
                            + (metric.status() == Status.GREEN
                                ? value(metric.source())
                                : change(metric.source(), metric.target(), metric.status())))
                    .collect(joining("  ")));
      }
    }
  }

  private static String change(@Nullable String source, @Nullable String target, Status status) {
    return value(source) + " → " + Terminal.coloured(status, value(target));
  }

  /** In quotes where blanks, emptiness or the word NULL would otherwise be misread. */
  static String value(@Nullable String value) {
    if (value == null) {
      return "NULL";
    }
    return BARE.matcher(value).matches() ? Words.plain(value) : '"' + Words.plain(value) + '"';
  }

  public void line(String text) {
    out.println(INDENT + text);
  }

  private static String pad(String text, int width) {
    return text + " ".repeat(Math.max(0, width - text.length()));
  }
}
