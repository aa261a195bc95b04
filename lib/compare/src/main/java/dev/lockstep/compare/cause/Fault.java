package dev.lockstep.compare.cause;

import dev.lockstep.model.Both;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.CauseKind;
import dev.lockstep.model.verdict.Verdict;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One alteration of a column's values, or two in turn. */
public record Fault(List<Alteration> steps) {
  /** Where two can strike one cell, they do so in this order. */
  private static final List<Guesser> GUESSERS =
      List.of(
          NullVsEmpty::guesses,
          NullDefault::guesses,
          Nulled::guesses,
          TimeShift::guesses,
          TimePrecision::guesses,
          Sign::guesses,
          Scale::guesses,
          Rounding::guesses,
          LetterCase::guesses,
          Encoding::guesses,
          Truncation::guesses,
          Padding::guesses);

  /** Gives the alterations of one kind that may have had a part in a cell's change. */
  private interface Guesser {
    Stream<Alteration> guesses(Plan.Pair column, Value source, Value target);
  }

  static Fault of(Alteration... steps) {
    return new Fault(List.of(steps));
  }

  /** The single alterations that explain a cell. */
  static Stream<Fault> singles(Plan.Pair column, Both<Value> cell) {
    return explaining(GUESSERS, column, cell.source(), cell.target()).map(Fault::of);
  }

  static Stream<Fault> doubles(Plan.Pair column, Both<Value> cell) {
    return IntStream.range(0, GUESSERS.size())
        .boxed()
        .flatMap(i ->
            GUESSERS
                .get(i)
                .guesses(column, cell.source(), cell.target())
                .flatMap(first -> {
                  Value between = first.apply(cell.source());
                  return between.equals(cell.source())
                          || between.equals(Value.Null.VALUE)
                          || cell.source().equals(Value.Null.VALUE)
                      ? Stream.empty()
                      : explaining(
                              GUESSERS.subList(i + 1, GUESSERS.size()),
                              column,
                              between,
                              cell.target())
                          .map(second -> of(first, second));
                }));
  }

  private static Stream<Alteration> explaining(
      List<Guesser> guessers, Plan.Pair column, Value source, Value target) {
    return guessers.stream()
        .flatMap(guesser -> guesser.guesses(column, source, target))
        .filter(guess -> guess.explains(column, source, target));
  }

  /** Of two steps, either may find nothing to change in some cell. */
  public boolean explains(Plan.Pair column, Value source, Value target) {
    Alteration first = steps.get(0);
    if (steps.size() == 1) {
      return first.explains(column, source, target);
    }
    Alteration second = steps.get(1);
    return second.explains(column, first.apply(source), target)
        || (first.explains(column, source, target) && second.apply(target).equals(target));
  }

  /** What it may make of a value. */
  public List<Value> results(Value source) {
    Value first = steps.get(0).apply(source);
    return steps.size() == 1 ? List.of(first) : List.of(steps.get(1).apply(first), first);
  }

  /** Whether a step had a part in a cell that the fault explains. */
  boolean needs(int step, Plan.Pair column, Both<Value> cell) {
    return steps.size() == 1 || !steps.get(1 - step).explains(column, cell.source(), cell.target());
  }

  /** Whether it would have changed a value. */
  boolean touches(Plan.Pair column, Value value) {
    return steps.stream().anyMatch(step -> !column.accepts(value, step.apply(value)));
  }

  public List<CauseKind> kinds() {
    return steps.stream().map(Alteration::kind).toList();
  }

  /** Such as "amount is rounded to 2 decimals in 9 rows: ...", for each step. */
  public List<Verdict.Cause> causes(Plan.Pair column, long rows, String where) {
    return steps.stream()
        .map(step ->
            Verdict.Cause.of(
                step.kind(),
                column.name(),
                rows,
                column.name()
                    + " "
                    + step.finding(column)
                    + " in "
                    + where
                    + ": "
                    + step.advice(column)))
        .toList();
  }
}
