package dev.lockstep.platforms.repair;

import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.model.Words;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.engine.Sessions;
import dev.lockstep.platforms.scan.DifferingRows;
import dev.lockstep.platforms.scan.RowCursor;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;

/** The SQL that makes a target equal to its source. Lockstep only writes it. */
public final class RepairScript {
  private final Target target;
  private final List<String> partitionColumns;

  /** Throws if these tables, under these rules, cannot be repaired. */
  public RepairScript(Sessions sessions, Plan plan, Description table) {
    target = new Target(sessions.engine(), plan, table);
    partitionColumns =
        target
            .sql
            .overwriting()
            .map(lake ->
                sessions.run(
                    "list the partition columns",
                    session -> lake.partitionColumns(session, table.table())))
            .orElse(List.of());
  }

  /** What whoever runs it should know. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (!target.uncompared().isEmpty()) {
      warnings.add(
          "rows that the script inserts get no value for the columns that were not compared: "
              + Words.list(target.uncompared()));
    }
    if (target.filter().isPresent()) {
      warnings.add(
          "only rows inside the filter were compared, so the script deletes a row that a fault has"
              + " moved into it, and inserts again one that was moved out");
    }
    target.plan.gaps().stream()
        .filter(gap -> gap.reason() == Plan.Gap.Reason.NOT_ON_TARGET)
        .forEach(gap -> warnings.add("the script does not add the column " + gap.column()));
    return warnings;
  }

  public void write(DifferingRows rows, Writer script) throws IOException {
    try (RowCursor source = rows.cursor(Side.SOURCE);
        RowCursor stale = rows.cursor(Side.TARGET);
        var first = new Section();
        var second = new Section();
        var inserts = new Section()) {
      Removal removal =
          target
              .sql
              .overwriting()
              .<Removal>map(lake -> new PartitionByPartition(target, lake, partitionColumns, first))
              .orElseGet(() -> new RowByRow(target, rows, first, second));
      while (source.hasRow() || stale.hasRow()) {
        repairKey(source, stale, removal, inserts);
      }
      comment(
          "Makes " + target.name() + " equal to its source, as both were when they were compared.",
          script);
      for (String warning : warnings()) {
        comment(StringUtils.capitalize(warning) + ".", script);
      }
      statements(target.sql.opening(), script);
      removal.writeTo(script);
      inserts.copyTo(script);
      statements(target.sql.ending(), script);
    }
  }

  /** No condition tells identical rows apart, so a key that repeats has all its rows replaced. */
  private void repairKey(RowCursor source, RowCursor stale, Removal removal, Section inserts)
      throws IOException {
    int order = source.compareKey(stale);
    long key = order <= 0 ? source.key() : stale.key();
    Predicate<RowCursor> inKey = cursor -> cursor.hasRow() && cursor.key() == key;
    List<Value> wanted = order <= 0 ? source.take() : null;
    List<Value> found = order >= 0 ? stale.take() : null;
    if (wanted != null
        && found != null
        && !inKey.test(source)
        && !inKey.test(stale)
        && removal.update(new Both<>(wanted, found))) {
      return;
    }
    for (boolean first = true;
        found != null;
        found = inKey.test(stale) ? stale.take() : null, first = false) {
      removal.remove(found, first);
    }
    for (; wanted != null; wanted = inKey.test(source) ? source.take() : null) {
      inserts.insert(target, target.name(), target.all, wanted);
    }
  }

  /**
   * A name may hold a line break, which would end the comment, and some clients heed quotes even
   * there.
   */
  private static void comment(String text, Writer script) throws IOException {
    script.write("-- " + text.replaceAll("[\\p{Cntrl}\\v;]", " ").replaceAll("['\"`]", "") + "\n");
  }

  private static void statements(List<String> statements, Writer script) throws IOException {
    for (String statement : statements) {
      script.write(statement + ";\n");
    }
  }
}
