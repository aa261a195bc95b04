package dev.lockstep.compare.onboard;

import dev.lockstep.model.Both;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.model.value.Kind;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the column that tells a table's batches apart. Rows outside a slice go unchecked, so any
 * date will not do: only one whose name or place in the key says that it is the batch's day.
 */
final class SliceColumn {
  private static final Pattern BATCH_DAY =
      Pattern.compile(
          "dt|ds|pt|day|(data|biz|business|batch|stat|etl|part|partition|snapshot|report|asof)(date|dt|day)");
  private static final Pattern EVENT_DAY =
      Pattern.compile("(event|txn|tran|trans|transaction|trade|posting|booking)(date|dt|day)");

  private SliceColumn() {}

  /** A source column. */
  static Optional<Column> find(String table, List<Both<Column>> pairs, List<String> key) {
    List<String> things = Spelling.things(table);
    return Stream.<Predicate<Column>>of(
            // A number called day is one of a month or a week.
            column ->
                isBatchDay(column)
                    && (isTime(column) || !Spelling.bare(column.name()).equals("day")),
            column ->
                isTime(column)
                    && things.contains(
                        Spelling.bare(column.name()).replaceFirst("(date|dt|day)$", "")),
            column -> isTime(column) && EVENT_DAY.matcher(Spelling.bare(column.name())).matches(),
            column ->
                Kind.of(column.family()) == Kind.DATE
                    && key.contains(column.name())
                    && !Spelling.snake(column.name())
                        .matches(".*(start|begin|from|end|to|eff|valid|exp).*"))
        .map(rule ->
            pairs.stream()
                .filter(SliceColumn::selectsAlike)
                .map(Both::source)
                .filter(rule)
                .toList())
        .filter(found -> !found.isEmpty())
        .findFirst()
        .filter(found -> found.size() == 1)
        .map(found -> found.get(0));
  }

  static boolean isBatchDay(Column column) {
    return BATCH_DAY.matcher(Spelling.bare(column.name())).matches();
  }

  private static boolean isTime(Column column) {
    return Kind.of(column.family()).temporal();
  }

  private static boolean selectsAlike(Both<Column> pair) {
    return Slice.supports(pair.source().family())
        && Slice.supports(pair.target().family())
        && (Kind.of(pair.source().family()) == Kind.of(pair.target().family())
            || (isTime(pair.source()) && isTime(pair.target())));
  }
}
