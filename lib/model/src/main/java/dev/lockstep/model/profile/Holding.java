package dev.lockstep.model.profile;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Words;
import dev.lockstep.model.rule.Metric;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Numbers;
import dev.lockstep.model.verdict.Status;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Holds a profile's figures against what is expected of them. */
public final class Holding {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?");
  private static final Pattern TIME =
      Pattern.compile(
          "\\d{4}-\\d\\d-\\d\\d("
              + " \\d\\d:\\d\\d(:\\d\\d(\\.\\d{1,6})?)?)?|\\d\\d:\\d\\d(:\\d\\d(\\.\\d{1,6})?)?");

  private final long rows;
  private final List<Profile.Held> held = new ArrayList<>();

  private Holding(long rows) {
    this.rows = rows;
  }

  /** The last list has how many rows fail each condition, in order. */
  public static List<Profile.Held> of(
      Expectations expect, long rows, List<Profile.Field> columns, List<Long> failing) {
    var holding = new Holding(rows);
    holding.range("rows", expect.rows(), Kind.NUMBER, Long.toString(rows), Long.toString(rows));
    expect
        .columns()
        .forEach((name, wanted) ->
            Names.find(name, columns, Profile.Field::name)
                .ifPresentOrElse(
                    column -> holding.column(column, wanted),
                    () ->
                        holding.add(
                            name + " exists",
                            false,
                            "no such column"
                                + Names.hint(
                                    name, columns.stream().map(Profile.Field::name).toList()))));
    Iterator<Long> counts = failing.iterator();
    for (String name : expect.conditions().keySet()) {
      long count = counts.next();
      holding.add(name, count == 0, Words.count(count, "row") + (count == 1 ? " fails" : " fail"));
    }
    return holding.held;
  }

  private void column(Profile.Field column, Expectations.OfColumn wanted) {
    if (column.masked()
        && (wanted.values() != null || !wanted.range().equals(Expectations.Range.ANY))) {
      throw new Problem(
          "expect: "
              + column.name()
              + " is masked, so only its NULLs can be held against anything");
    }
    if (wanted.nulls() != null) {
      long nulls = column.count(Metric.NULLS);
      add(
          column.name()
              + " is NULL in at most "
              + wanted.nulls().text()
              + (wanted.nulls().relative() ? " of the rows" : " rows"),
          wanted
              .nulls()
              .accepts(BigDecimal.ZERO, BigDecimal.valueOf(nulls), BigDecimal.valueOf(rows), 1),
          Words.count(nulls, "NULL"));
    }
    if (wanted.values() != null) {
      values(column, wanted.values());
    }
    if (!wanted.range().equals(Expectations.Range.ANY)) {
      if (!column.statistics().containsKey(Metric.MIN.label())) {
        throw new Problem(
            "expect: "
                + column.name()
                + " holds neither numbers nor times, so it has no min or max");
      }
      range(
          column.name(),
          wanted.range(),
          column.kind(),
          column.statistics().get(Metric.MIN.label()),
          column.statistics().get(Metric.MAX.label()));
      if (column.count(Metric.IRREGULAR) > 0) {
        add(
            column.name() + " holds only values of its kind",
            false,
            Words.count(column.count(Metric.IRREGULAR), "other"));
      }
    }
  }

  /**
   * The profile lists one value more than are allowed, so a stranger cannot hide behind the
   * commonest.
   */
  private void values(Profile.Field column, List<String> allowed) {
    if (!column.statistics().containsKey(Metric.DISTINCT.label())) {
      throw new Problem(
          "expect: the values of " + column.name() + " (" + column.type() + ") cannot be listed");
    }
    UnaryOperator<String> spelt =
        value ->
            !column.kind().numeric()
                ? value
                : NUMBER.matcher(value).matches()
                    ? Numbers.show(new BigDecimal(value))
                    : value.equals("true") ? "1" : value.equals("false") ? "0" : value;
    Set<String> known = allowed.stream().map(spelt).collect(Collectors.toSet());
    List<String> others =
        column.frequent().stream()
            .filter(it -> !known.contains(spelt.apply(it.value())))
            .map(it -> "'" + it.value() + "' in " + Words.count(it.rows(), "row"))
            .toList();
    long distinct = column.count(Metric.DISTINCT);
    boolean holds = others.isEmpty() && distinct <= known.size();
    add(
        column.name() + " is one of " + Words.list(allowed),
        holds,
        holds
            ? "no other value"
            : others.isEmpty() ? Words.count(distinct, "value") : Words.list(others));
  }

  private void range(
      String subject,
      Expectations.Range range,
      Kind kind,
      @Nullable String least,
      @Nullable String most) {
    if (range.min() != null) {
      add(
          subject + " is at least " + range.min(),
          compare(subject, kind, least, range.min()) >= 0,
          requireNonNullElse(least, "no value"));
    }
    if (range.max() != null) {
      add(
          subject + " is at most " + range.max(),
          compare(subject, kind, most, range.max()) <= 0,
          requireNonNullElse(most, "no value"));
    }
  }

  private static int compare(String subject, Kind kind, @Nullable String found, String limit) {
    if (!(kind.numeric() ? NUMBER : TIME).matcher(limit).matches()
        || (kind.temporal() && limit.contains("-") == (kind == Kind.TIME))) {
      throw new Problem(
          "expect: the limit '"
              + limit
              + "' of "
              + subject
              + " must be written like "
              + (kind.numeric()
                  ? "10.5"
                  : kind == Kind.TIME ? "14:00" : "2027-01-03 or 2027-01-03 14:00"));
    }
    if (found == null) {
      return 0;
    }
    if (kind.numeric()) {
      return new BigDecimal(found).compareTo(new BigDecimal(limit));
    }
    String time =
        found.replace("Z", "")
            + (kind != Kind.TIME && !found.contains(" ") ? " 00:00:00" : "")
            + (found.contains(".") ? "000000" : ".000000");
    return time.substring(0, limit.length()).compareTo(limit);
  }

  private void add(String name, boolean holds, String found) {
    held.add(new Profile.Held(name, holds ? Status.GREEN : Status.RED, found));
  }
}
