package dev.lockstep.system.conformance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.Both;
import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Server;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One table with a column for each type, and a row for each of the types' hardest values. */
final class HardValues {
  /** The cell that a row is for. Its other cells hold other values of their types. */
  private record Cell(int type, int value) {}

  private final List<ValueConformance.TypeCase> types;
  private final Both<Streaming> streaming;
  private final List<Cell> cells = new ArrayList<>();
  private final Map<Server, Database> databases = new HashMap<>();

  /** No SQL hashes JSON, so it is left out. A side's streaming is null for its engine's default. */
  HardValues(Stream<ValueConformance.TypeCase> cases, Both<Streaming> streaming) {
    this.streaming = streaming;
    types = cases.filter(type -> !type.type().equals("json")).toList();
    for (int type = 0; type < types.size(); type++) {
      for (int value = 0; value <= types.get(type).values().size(); value++) {
        cells.add(new Cell(type, value));
      }
    }
  }

  /** Equal tables are green, and each single changed cell is found in its row and its column. */
  void check(Both<Subject> pair) {
    Verdict same = verdict(pair, "t", "--key", "id");
    assertThat(same.status()).as(same::toString).isEqualTo(Status.GREEN);
    assertThat(same.rows().equal()).isEqualTo(cells.size());

    Verdict changed = verdict(pair, "changed", "--key", "id", "--samples", "1000");
    assertThat(changed.differences())
        .as(changed::summary)
        .containsExactlyElementsOf(
            IntStream.range(0, cells.size())
                .filter(id -> shared(pair, cells.get(id).type()))
                .mapToObj(this::change)
                .toList());
  }

  /** The metrics agree too, and each type can be part of a key. */
  void checkMetricsAndKeys(Both<Subject> pair) {
    String key =
        IntStream.range(0, types.size())
            .filter(type -> shared(pair, type))
            .mapToObj(type -> "c" + type)
            .collect(joining(",", "id,", ""));
    Verdict same = verdict(pair, "t", "--key", key, "--metrics");
    assertThat(same.status()).as(same::toString).isEqualTo(Status.GREEN);
    assertThat(same.columns())
        .flatMap(Verdict.ColumnResult::metrics)
        .isNotEmpty()
        .allMatch(metric -> metric.status() == Status.GREEN);
  }

  /** A script turns the changed table into the other, by updates and inserts. */
  void repair(Both<Subject> pair, String... options) {
    Both<Database> sides = pair.map(this::fill);
    sides.target().execute("delete from changed where id % 2 = 0");
    Repairs.turnGreen(sides.source(), sides.target(), arguments(pair, "changed", options));
  }

  private Verdict.Difference change(int id) {
    Cell cell = cells.get(id);
    ValueConformance.TypeCase type = types.get(cell.type());
    return new Verdict.Difference(
        Verdict.Difference.Type.CHANGED,
        Map.of("id", Integer.toString(id)),
        Map.of(
            "c" + cell.type(),
            new Verdict.Change(
                type.part(cell.value(), false), type.part(cell.value() + 1, false))));
  }

  private boolean shared(Both<Subject> pair, int type) {
    return has(pair.source(), type) && has(pair.target(), type);
  }

  private boolean has(Subject subject, int type) {
    return subject.has(types.get(type).type());
  }

  private Verdict verdict(Both<Subject> pair, String target, String... options) {
    Both<Database> sides =
        pair.map(subject -> databases.computeIfAbsent(subject.server(), _ -> fill(subject)));
    return Product.verdict(
        sides.source().with(streaming.source()),
        sides.target().with(streaming.target()),
        arguments(pair, target, options));
  }

  private String[] arguments(Both<Subject> pair, String target, String... options) {
    List<String> args = new ArrayList<>(List.of("t", target));
    args.addAll(List.of(options));
    IntStream.range(0, types.size())
        .filter(type -> has(pair.source(), type) != has(pair.target(), type))
        .forEach(type -> args.addAll(List.of("--exclude", "c" + type)));
    return args.toArray(String[]::new);
  }

  /** In the table "changed", each row's own cell holds the type's next value. */
  private Database fill(Subject subject) {
    List<Integer> own =
        IntStream.range(0, types.size()).filter(type -> has(subject, type)).boxed().toList();
    List<String> columns =
        Stream.concat(
                Stream.of("id int"),
                own.stream().map(type -> "c" + type + " " + types.get(type).type()))
            .toList();
    Database database = subject.server().database();
    for (int shift : List.of(0, 1)) {
      List<List<String>> rows = new ArrayList<>();
      for (Cell cell : cells) {
        List<String> row = new ArrayList<>(List.of(Integer.toString(rows.size())));
        own.forEach(type ->
            row.add(
                types
                    .get(type)
                    .part(type == cell.type() ? cell.value() + shift : rows.size(), true)));
        rows.add(row);
      }
      database.table(shift == 0 ? "t" : "changed", columns, rows);
    }
    return database;
  }
}
