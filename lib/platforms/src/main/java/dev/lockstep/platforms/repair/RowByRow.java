package dev.lockstep.platforms.repair;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Both;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.scan.DifferingRows;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** By DELETE and UPDATE. Deletes come first, as they may free a key or a unique value. */
record RowByRow(Target target, DifferingRows rows, Section deletes, Section updates)
    implements Removal {
  @Override
  public void remove(List<Value> row, boolean first) throws IOException {
    if (first) {
      deletes.add("delete from " + target.name() + where(row));
    }
  }

  @Override
  public boolean update(Both<List<Value>> row) throws IOException {
    String changes =
        target.all.stream()
            .filter(i -> !target.key.contains(i))
            .filter(i -> rows.differs(i, row) || target.sql.stamps(target.column(i)))
            .map(i ->
                target.quoted(i)
                    + " = "
                    + (rows.differs(i, row) ? target.value(i, row.source()) : target.quoted(i)))
            .collect(joining(", "));
    if (!changes.isEmpty()) {
      updates.add("update " + target.name() + " set " + changes + where(row.target()));
    }
    return !changes.isEmpty();
  }

  @Override
  public void writeTo(Writer script) throws IOException {
    deletes.copyTo(script);
    updates.copyTo(script);
  }

  private String where(List<Value> row) {
    return " where "
        + target.condition(target.key, row)
        + target.filter().map(filter -> " and " + filter).orElse("");
  }
}
