package dev.lockstep.platforms.export;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Both;
import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.scan.DifferingRows;
import dev.lockstep.platforms.scan.RowCursor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every differing row, a line each: what is wrong, its key, and each other column on both sides.
 */
public final class DifferenceFile {
  public enum Format {
    CSV,
    JSONL,
    PARQUET;

    public static Format of(Path file) {
      return switch (Names.fold(
          org.apache.commons.io.FilenameUtils.getExtension(file.toString()))) {
        case "csv" -> CSV;
        case "jsonl", "ndjson" -> JSONL;
        case "parquet" -> PARQUET;
        default -> throw new Problem("the name after --out must end in .csv, .jsonl or .parquet");
      };
    }
  }

  private final Plan plan;
  private final List<Integer> key;
  private final List<Integer> others;
  private final List<String> names = new ArrayList<>();
  private final List<Kind> kinds = new ArrayList<>();
  private final Set<String> taken = new HashSet<>();

  public DifferenceFile(Plan plan) {
    this.plan = plan;
    key = plan.keyed() ? plan.keyPositions() : plan.shownPositions();
    others = plan.shownPositions().stream().filter(column -> !key.contains(column)).toList();
    column("difference", Kind.TEXT);
    column("changed_columns", Kind.TEXT);
    key.stream().map(plan.pairs()::get).forEach(pair -> column(pair.name(), pair.kind()));
    for (int position : others) {
      Plan.Pair pair = plan.pairs().get(position);
      Stream.of(Side.values())
          .forEach(side -> column(side.label() + "." + pair.name(), pair.kind()));
    }
  }

  public void write(DifferingRows rows, Format format, Path file) throws IOException {
    try (RowCursor source = rows.cursor(Side.SOURCE);
        RowCursor target = rows.cursor(Side.TARGET);
        Lines lines =
            switch (format) {
              case CSV -> new SpreadsheetLines(file, names, kinds);
              case JSONL -> new JsonLines(file, names);
              case PARQUET -> new ParquetLines(file, names);
            }) {
      for (passEqual(source, target);
          source.hasRow() || target.hasRow();
          passEqual(source, target)) {
        int order = source.compareKey(target);
        List<Value> from = order <= 0 ? source.take() : List.of();
        List<Value> to = order > 0 || (order == 0 && plan.keyed()) ? target.take() : List.of();
        lines.add(cells(rows, new Both<>(from, to)));
      }
    }
  }

  private static void passEqual(RowCursor... sides) {
    for (RowCursor rows : sides) {
      while (rows.hasRow() && !rows.differs()) {
        rows.take();
      }
    }
  }

  /** A side that lacks the row has no values. */
  private List<@Nullable String> cells(DifferingRows rows, Both<List<Value>> row) {
    boolean changed = !row.source().isEmpty() && !row.target().isEmpty();
    List<@Nullable String> cells = new ArrayList<>();
    cells.add(changed ? "changed" : row.target().isEmpty() ? "onlySource" : "onlyTarget");
    cells.add(
        changed
            ? others.stream()
                .filter(i -> rows.differs(i, row))
                .map(i -> plan.pairs().get(i).name())
                .collect(joining(","))
            : null);
    key.forEach(i -> cells.add(show(row.source().isEmpty() ? row.target() : row.source(), i)));
    for (int i : others) {
      cells.add(show(row.source(), i));
      cells.add(show(row.target(), i));
    }
    return cells;
  }

  private @Nullable String show(List<Value> row, int column) {
    return row.isEmpty() ? null : row.get(column).show(plan.pairs().get(column).kind());
  }

  private void column(String name, Kind kind) {
    String free = name;
    while (!taken.add(Names.fold(free))) {
      free += "_";
    }
    names.add(free);
    kinds.add(kind);
  }
}
