package dev.lockstep.compare.judge;

import dev.lockstep.model.Both;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.CauseKind;
import dev.lockstep.model.verdict.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A random table, and a copy of it in which faults are planted. */
final class Migration {
  /** A fault that strikes fewer rows is not counted as planted, and is not applied. */
  private static final int FEWEST_ROWS = 8;

  final List<String> planted = new ArrayList<>();

  private final Random random;
  private final List<List<Value>> source;
  private final List<List<Value>> target = new ArrayList<>();
  private final Set<Integer> dropped = new HashSet<>();
  private final List<Integer> repeated = new ArrayList<>();
  private final String key;

  /** The key is the name of a column, or empty. */
  Migration(Random random, int rows, String key) {
    this.random = random;
    this.key = key;
    source = RandomTable.rows(random, rows);
    source.forEach(row -> target.add(new ArrayList<>(row)));
  }

  /** As a planted cause is listed. Which column shows a range or a copy is open. */
  static String label(CauseKind kind, String column) {
    return kind == CauseKind.MISSING_RANGE || kind == CauseKind.DUPLICATES
        ? kind.label()
        : kind.label() + ":" + column;
  }

  void plant(CauseKind kind) {
    int size = source.size();
    int from = random.nextInt(size * 3 / 4);
    switch (kind) {
      case DUPLICATES -> {
        random.ints(FEWEST_ROWS + random.nextInt(size / 3), 0, size).forEach(repeated::add);
        planted.add(label(kind, ""));
      }
      case MISSING_RANGE -> drop(kind, row -> row >= from && row < from + size / 5);
      case MISSING_GROUP -> drop(kind, inChannel());
      case SWAPPED_COLUMNS ->
          swap(
              Faults.oneOf(
                  random,
                  List.of(
                      List.of("name", "note"),
                      List.of("amount", "quantity"),
                      List.of("status", "channel"))));
      default -> {
        Faults.Fault fault = Faults.of(kind, random);
        int share = 20 + random.nextInt(60);
        // By its definition, a mapping holds throughout.
        plant(
            fault,
            kind == CauseKind.VALUE_MAPPING || random.nextInt(5) < 3
                ? row -> true
                : random.nextBoolean() ? inChannel() : row -> random.nextInt(100) < share);
      }
    }
  }

  /** It leaves alone the cells that another fault has struck. */
  void plant(Faults.Fault fault, IntPredicate inRow) {
    int column = RandomTable.column(fault.column());
    List<Integer> struck =
        IntStream.range(0, source.size())
            .filter(row -> inRow.test(row) && !dropped.contains(row) && intact(row, column))
            .filter(row ->
                !fault
                    .change()
                    .apply(source.get(row).get(column))
                    .equals(source.get(row).get(column)))
            .boxed()
            .toList();
    if (struck.size() >= FEWEST_ROWS) {
      struck.forEach(
          row -> target.get(row).set(column, fault.change().apply(source.get(row).get(column))));
      planted.add(label(fault.kind(), fault.column()));
    }
  }

  /** Damages so many cells at random, in these columns, and loses a few rows. */
  void corrupt(int cells, List<Integer> columns) {
    for (int i = 0; i < cells; i++) {
      int row = random.nextInt(source.size());
      int column = Faults.oneOf(random, columns);
      if (random.nextInt(10) == 0) {
        dropped.add(row);
      } else {
        target
            .get(row)
            .set(column, RandomTable.corrupt(random, column, source.get(row).get(column)));
      }
    }
  }

  Verdict judge() {
    Plan plan =
        Courtroom.plan(RandomTable.COLUMNS, List.of(), key.isEmpty() ? "" : "key: [" + key + "]");
    List<List<Value>> copy =
        Stream.concat(IntStream.range(0, source.size()).boxed(), repeated.stream())
            .filter(row -> !dropped.contains(row))
            .map(target::get)
            .toList();
    return Courtroom.judge(
        plan,
        new Both<>(new FakeSide(plan, source), new FakeSide(plan, copy)),
        Budget.TOPICS,
        look -> {});
  }

  IntPredicate inChannel() {
    var channel = new Value.Text("APP" + random.nextInt(6));
    return row -> source.get(row).get(RandomTable.column("channel")).equals(channel);
  }

  private void drop(CauseKind kind, IntPredicate lost) {
    IntStream.range(0, source.size()).filter(lost).forEach(dropped::add);
    planted.add(label(kind, "channel"));
  }

  private void swap(List<String> names) {
    int first = RandomTable.column(names.get(0));
    int second = RandomTable.column(names.get(1));
    List<Integer> rows =
        IntStream.range(0, source.size())
            .filter(row -> intact(row, first) && intact(row, second))
            .boxed()
            .toList();
    if (rows.size() >= source.size() / 4) {
      rows.forEach(row -> Collections.swap(target.get(row), first, second));
      planted.add(label(CauseKind.SWAPPED_COLUMNS, names.get(0)));
    }
  }

  private boolean intact(int row, int column) {
    return target.get(row).get(column).equals(source.get(row).get(column));
  }
}
