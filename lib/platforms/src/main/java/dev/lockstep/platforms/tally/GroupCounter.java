package dev.lockstep.platforms.tally;

import dev.lockstep.model.Problem;
import dev.lockstep.model.Words;
import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.rule.Tallied;
import dev.lockstep.model.rule.Tally;
import dev.lockstep.platforms.row.Row;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The totals of each group of each slice. */
final class GroupCounter implements Counter {
  /** Over all slices, each of a group's columns counting as one. */
  private static final int MOST_TOTALS = 200_000;

  private static final class Group {
    final List<@Nullable String> key;
    final FieldTotals[] columns;
    long rows;

    Group(List<@Nullable String> key, FieldTotals[] columns) {
      this.key = key;
      this.columns = columns;
    }
  }

  private final Tally.Totals work;
  private final Pools pools;
  private final Key by;
  private final List<Key> columns;
  private final List<Map<ByteBuffer, Group>> slices;
  private final ByteWriter cells = new ByteWriter();
  private int totals;

  GroupCounter(Tally.Totals work, int slices, List<Scan.Field> read, Pools pools) {
    this.work = work;
    this.pools = pools;
    by = new Key(work.by(), read);
    columns = work.columns().stream().map(asked -> new Key(List.of(asked.field()), read)).toList();
    this.slices = Stream.<Map<ByteBuffer, Group>>generate(HashMap::new).limit(slices).toList();
  }

  static void checkGroups(int groups, List<Scan.Field> by) {
    if (groups > Tally.MOST_GROUPS) {
      throw new Problem(
          "a rule may have up to "
              + Words.number(Tally.MOST_GROUPS)
              + " groups or values, and there are more of "
              + Words.list(by.stream().map(it -> it.column().name()).toList()));
    }
  }

  @Override
  public void add(Row row, int slice) {
    by.write(row, cells);
    Group group = slices.get(slice).get(ByteBuffer.wrap(cells.array(), 0, cells.size()));
    group = group != null ? group : open(slices.get(slice));
    group.rows++;
    for (FieldTotals column : group.columns) {
      column.add(row);
    }
  }

  @Override
  public Tallied result(int slice) {
    return new Tallied.Groups(
        slices.get(slice).values().stream()
            .map(group ->
                new Tallied.Group(
                    group.key,
                    group.rows,
                    Stream.of(group.columns).map(FieldTotals::totals).toList()))
            .toList());
  }

  private Group open(Map<ByteBuffer, Group> groups) {
    checkGroups(groups.size() + 1, work.by());
    totals += Math.max(1, columns.size());
    if (totals > MOST_TOTALS) {
      throw new Problem(
          "a rule may have up to "
              + Words.number(MOST_TOTALS)
              + " totals of its columns in one scan; announce fewer slices at once");
    }
    var group =
        new Group(
            by.show(new ByteReader(cells.array()), false),
            IntStream.range(0, columns.size())
                .mapToObj(i -> new FieldTotals(work.columns().get(i), columns.get(i), pools))
                .toArray(FieldTotals[]::new));
    groups.put(ByteBuffer.wrap(cells.copy()), group);
    return group;
  }
}
