package dev.lockstep.model.rule;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Both;
import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One entry under a check's {@code rules}. Columns go by the names that the user typed.
 *
 * @param filters conditions beside the check's own
 */
public record Rule(String name, Body body, Both<List<String>> filters, Thresholds thresholds) {
  /** What it asks. */
  public sealed interface Body {}

  /** That figures agree, in each group. */
  public record Totals(List<String> by, List<Compared> figures) implements Body {}

  /** That no two rows of these sides share these columns' values. */
  public record Unique(List<Side> sides, List<String> columns) implements Body {}

  /** That on these sides, another table has each row's values in its columns. */
  public record References(
      List<Side> sides, List<String> columns, Both<String> table, Both<List<String>> to)
      implements Body {}

  /** That two queries give the same rows. */
  public record Query(Both<String> sql, List<String> by) implements Body {}

  /** Such as sum(amount). With no column, it is the count of rows. */
  public record Figure(Metric metric, @Nullable String column) {
    private static final Pattern FORM = Pattern.compile("(?s)\\s*(\\w+)\\s*(?:\\((.*)\\))?\\s*");

    static Figure parse(String text) {
      Matcher parts = FORM.matcher(text);
      if (!parts.matches()) {
        throw new Problem("'" + text + "' is not a metric: write it like count or sum(amount)");
      }
      List<String> known = Stream.of(Metric.values()).map(Metric::label).toList();
      Metric metric =
          Names.find(parts.group(1), List.of(Metric.values()), Metric::label)
              .orElseThrow(() ->
                  new Problem(
                      "there is no metric '"
                          + parts.group(1)
                          + "'; they are "
                          + String.join(", ", known)));
      String column = requireNonNullElse(parts.group(2), "*").strip();
      if (column.equals("*") && metric != Metric.COUNT) {
        throw new Problem(metric.label() + " needs a column, as in " + metric.label() + "(amount)");
      }
      return new Figure(metric, column.equals("*") ? null : column);
    }

    public String label() {
      return metric.label() + (column == null ? "" : "(" + column + ")");
    }
  }

  /** Two figures. With no target, it is the same figure of the column that faces the source's. */
  public record Compared(Figure source, @Nullable Figure target) {
    public static Compared parse(String text) {
      String[] halves = text.split("=", 2);
      var compared =
          new Compared(
              Figure.parse(halves[0]), halves.length == 1 ? null : Figure.parse(halves[1]));
      if (compared.target != null
          && compared.target.metric != compared.source.metric
          && (compared.source.metric.needs().isEmpty()
              || compared.target.metric.needs().isEmpty())) {
        throw new Problem("'" + text + "' compares several figures with one");
      }
      return compared;
    }
  }

  /** Whether it can be planned from one side's columns alone. */
  public boolean supposable() {
    return !(body instanceof Totals totals)
        || totals.figures().stream().allMatch(it -> it.target() == null);
  }
}
