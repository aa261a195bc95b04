package dev.lockstep.system.conformance;

import java.util.ArrayList;
import dev.lockstep.model.Both;
import dev.lockstep.system.support.Database;
import java.util.HashMap;
import java.util.stream.IntStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.ParameterizedTest;
import java.util.function.Predicate;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Server;
import dev.lockstep.model.Side;
import dev.lockstep.model.verdict.Status;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import dev.lockstep.model.verdict.Verdict;
import static org.assertj.core.api.Assertions.assertThat;
/** Any engine can face any other, on each type's hardest values. */
@Tag("slow")
class PairingTest {
  private static final List<Subject> SUBJECTS =
      List.of(new PostgresTest(), new MariadbTest(), new MysqlTest(), new PrestoTest(), new TrinoTest(), new SparkTest(), new HiveTest());
  /** In milliseconds, for Presto; and without JSON, which no SQL hashes. Each engine's own test has both. */
private static final List<ValueConformance.TypeCase> TYPES = ValueConformance.typeCases(false).filter(type -> !type.type().equals("json")).toList();
  private static final Map<Server, Database> DATABASES = new HashMap<>();

  /** A row of the table, in which one cell holds one of a type's values. */
  private record Cell(int type, int value) {
    String shown(int shift) {
      return TYPES.get(type).part(value + shift, false);
    }
  }

  private static final List<Cell> CELLS =
      IntStream.range(0, TYPES.size())
          .boxed()
          .flatMap(type -> IntStream.rangeClosed(0, TYPES.get(type).values().size()).mapToObj(value -> new Cell(type, value)))
          .toList();

  /** Each pair once, with the sides taking turns. */
  static Stream<org.junit.jupiter.api.Named<Both<Subject>>> pairs() {
    return IntStream.range(0, SUBJECTS.size())
        .boxed()
        .flatMap(
            i ->
                IntStream.rangeClosed(0, i)
                    .mapToObj(j -> Both.of(side -> SUBJECTS.get((side == Side.SOURCE) == ((i + j) % 2 == 0) ? i : j))))
        .map(pair -> org.junit.jupiter.api.Named.of(pair.source().server() + " and " + pair.target().server(), pair));
  }

  @ParameterizedTest
  @MethodSource("pairs")
  void equalValuesAreGreenAndEachChangedCellIsFound(Both<Subject> pair) {
    Both<Database> sides = pair.map(subject -> DATABASES.computeIfAbsent(subject.server(), unused -> fill(subject)));
    Predicate<Integer> shared = type -> pair.source().has(TYPES.get(type).type()) && pair.target().has(TYPES.get(type).type());
    List<String> args = new ArrayList<>(List.of("--key", "id", "--samples", "1000"));
    IntStream.range(0, TYPES.size())
        .filter(type -> !shared.test(type) && (pair.source().has(TYPES.get(type).type()) || pair.target().has(TYPES.get(type).type())))
        .forEach(type -> args.addAll(List.of("--exclude", "c" + type)));

    Verdict same = verdict(sides, "t", args);
    assertThat(same.status()).as(same::toString).isEqualTo(Status.GREEN);
    assertThat(same.rows().equal()).isEqualTo(CELLS.size());

    Verdict changed = verdict(sides, "changed", args);
    assertThat(changed.differences())
        .as(changed::summary)
        .containsExactlyElementsOf(
            IntStream.range(0, CELLS.size())
                .filter(id -> shared.test(CELLS.get(id).type()))
                .mapToObj(
                    id ->
                        new Verdict.Difference(
                            Verdict.Difference.Type.CHANGED,
                            Map.of("id", Integer.toString(id)),
                            Map.of("c" + CELLS.get(id).type(), new Verdict.Change(CELLS.get(id).shown(0), CELLS.get(id).shown(1)))))
                .toList());
  }

  private static Verdict verdict(Both<Database> sides, String target, List<String> args) {
    return Product.verdict(sides.source(), sides.target(), Stream.concat(Stream.of("t", target), args.stream()).toArray(String[]::new));
  }

  /** In the table "changed", each row's own cell holds the type's next value. */
  private static Database fill(Subject subject) {
    List<Integer> types = IntStream.range(0, TYPES.size()).filter(type -> subject.has(TYPES.get(type).type())).boxed().toList();
    List<String> columns = Stream.concat(Stream.of("id int"), types.stream().map(type -> "c" + type + " " + TYPES.get(type).type())).toList();
    Database database = subject.server().database();
    for (int shift : List.of(0, 1)) {
      List<List<String>> rows = new ArrayList<>();
      for (Cell cell : CELLS) {
        List<String> row = new ArrayList<>(List.of(Integer.toString(rows.size())));
        types.forEach(type -> row.add(type == cell.type() ? TYPES.get(type).part(cell.value() + shift, true) : TYPES.get(type).part(rows.size(), true)));
        rows.add(row);
      }
      database.table(shift == 0 ? "t" : "changed", columns, rows);
    }
    return database;
  }
}
