package dev.lockstep.model.profile;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Problem;
import dev.lockstep.model.config.Setting;
import dev.lockstep.model.rule.Metric;
import dev.lockstep.model.value.Kind;
import java.util.Optional;

/** Expectations that a table meets now, and is likely to go on meeting. */
public final class Expected {
  /**
   * A column is taken for a code if it has no more values than this, each in so many rows on
   * average.
   */
  public static final int MOST_CODES = 20;

  private static final int ROWS_A_CODE = 10;

  private Expected() {}

  public static String yaml(Profile profile) {
    long rows = requireNonNullElse(profile.rows(), 0L);
    if (rows == 0) {
      throw new Problem(
          "no rows of " + profile.table() + " were read, so there is nothing to propose from");
    }
    var columns = new Setting.Entries();
    profile
        .columns()
        .forEach(column ->
            Optional.of(column(column, rows))
                .filter(it -> !it.entries().isEmpty())
                .ifPresent(it -> columns.entries().put(column.name(), it)));
    return new Setting.Entries()
        .with("rows", new Setting.Entries().with("min", Setting.of(Long.toString((rows + 1) / 2))))
        .with("columns", columns)
        .yaml("expect", 2);
  }

  private static Setting.Entries column(Profile.Field column, long rows) {
    var expect = new Setting.Entries();
    long nulls = column.count(Metric.NULLS);
    // A quarter more than now, and a point for chance.
    long percent = nulls == 0 ? 0 : Math.ceilDiv(125 * nulls, rows) + 1;
    if (percent < 100) {
      expect = expect.with("nulls", Setting.of(percent + "%"));
    }
    long distinct = column.count(Metric.DISTINCT);
    if (column.masked() || column.count(Metric.IRREGULAR) > 0) {
      return expect;
    }
    if (distinct > 0
        && distinct <= MOST_CODES
        && distinct * ROWS_A_CODE <= rows - nulls
        && (column.kind() == Kind.TEXT || column.kind() == Kind.NUMBER)) {
      return expect.with(
          "values",
          Setting.of(column.frequent().stream().map(Profile.Frequent::value).sorted().toList()));
    }
    String min = column.statistics().get(Metric.MIN.label());
    if (min != null && column.kind().numeric() && !min.startsWith("-")) {
      return expect.with("min", Setting.of("0"));
    }
    return min != null
            && column.kind() != Kind.TIME
            && min.matches("\\d{4}-.*")
            && column.kind().temporal()
        ? expect.with("min", Setting.of(min.substring(0, 4) + "-01-01"))
        : expect;
  }
}
