package dev.lockstep.platforms.scan;

import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.measure.Among;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Role;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.value.Cells;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.row.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * A few key cells, kept beside each digest. With them the database can find the differing rows by
 * itself, where a hash that it cannot compute would need the whole table sent again.
 */
final class Locator {
  private static final List<Family> BEST_FIRST =
      List.of(Family.EXACT, Family.UUID, Family.TIMESTAMP, Family.CHAR, Family.TEXT, Family.DATE);
  private static final int MAX_COLUMNS = 3;
  private static final int MAX_CELL_BYTES = 66;

  /** Of several value lists, an index may probe every combination. */
  private static final long MAX_COMBINATIONS = 100_000;

  private final List<Scan.Field> fields;
  private final int[] chosen;
  private final ByteWriter cells = new ByteWriter();

  Locator(Scan scan) {
    fields = scan.fields();
    chosen =
        IntStream.range(0, scan.count(Role.KEY))
            // Where streaming is forbidden, no values travel but those of differing rows.
            .filter(i -> usable(fields.get(i)) && scan.table().streaming() != Streaming.FORBID)
            .boxed()
            .sorted(
                Comparator.comparingInt(i -> BEST_FIRST.indexOf(fields.get(i).column().family())))
            .limit(MAX_COLUMNS)
            .mapToInt(i -> i)
            .toArray();
  }

  List<Scan.Field> fields() {
    return IntStream.of(chosen).mapToObj(fields::get).toList();
  }

  /** Writes the private part of a digest, from a row of all the scan's fields. */
  void write(Row row, ByteWriter out) {
    write(row, chosen, out);
  }

  /** Likewise, from a row that has the {@link #fields} in these cells. */
  void write(Row row, int[] positions, ByteWriter out) {
    cells.clear();
    for (int i : positions) {
      int length = row.start(i + 1) - row.start(i);
      // No literal is made from NaN, so it stands for a cell too long to keep.
      if (length > MAX_CELL_BYTES) {
        Cells.putReal(cells, Double.NaN);
      } else {
        cells.put(row.array(), row.start(i), length);
      }
    }
    out.putSized(cells.array(), 0, cells.size());
  }

  /** Conditions that these rows meet, and perhaps others too. */
  List<String> conditions(List<byte[]> privateParts, Dialect dialect) {
    List<ByteReader> rows = privateParts.stream().map(ByteReader::new).toList();
    Map<Integer, Set<Value>> values = new LinkedHashMap<>();
    for (int i : chosen) {
      Set<Value> column = new TreeSet<>(Value.ORDER);
      rows.forEach(row -> column.add(Cells.read(row, fields.get(i).kind())));
      values.put(i, column);
    }
    return conditions(values, dialect);
  }

  /** Likewise from a task's hints. One about a masked column would ask whether a guess is right. */
  static List<String> conditions(RowSource source, List<Among> hints) {
    Map<Integer, Set<Value>> values = new LinkedHashMap<>();
    Scan scan = source.scan();
    hints.stream()
        .filter(hint ->
            usable(scan.fields().get(hint.column())) && !scan.masked().contains(hint.column()))
        .forEach(hint -> values.put(hint.column(), hint.values()));
    return new Locator(scan).conditions(values, source.engine().dialect());
  }

  private List<String> conditions(Map<Integer, Set<Value>> byColumn, Dialect dialect) {
    List<Map.Entry<Column, Set<Value>>> candidates = new ArrayList<>();
    byColumn.forEach((i, values) -> {
      if (!values.isEmpty() && values.stream().allMatch(Conditions::hasLiteral)) {
        candidates.add(Map.entry(fields.get(i).column(), values));
      }
    });
    candidates.sort(Comparator.comparingInt(candidate -> -candidate.getValue().size()));
    List<String> conditions = new ArrayList<>();
    long combinations = 1;
    for (var candidate : candidates) {
      combinations *= candidate.getValue().size();
      if (combinations <= MAX_COMBINATIONS) {
        conditions.add(Conditions.oneOf(dialect, candidate.getKey(), candidate.getValue()));
      }
    }
    return conditions;
  }

  /** Only a column that is read as what it is can be compared with the values read. */
  private static boolean usable(Scan.Field field) {
    Family family = field.column().family();
    return BEST_FIRST.contains(family)
        && field.kind() == Kind.of(family)
        && field.loosened() == null
        && field.column().charset() == null;
  }
}
