package dev.lockstep.model.plan;

import dev.lockstep.model.value.Kind;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One side's half of a {@link Plan}: all that its collector needs to know. */
public record Scan(
    String planId,
    Hash hash,
    Plan.Table table,
    List<Field> fields,
    @Nullable String where,
    boolean metrics) {
  /**
   * A column, and the kind of value to read it as.
   *
   * @param scale at which its numbers are hashed as whole ones, if they are not hashed as digits
   */
  public record Field(
      Column column, Kind kind, Role role, @Nullable String xorMd5, @Nullable Integer scale) {
    /** A column that is only read, as what it is. */
    public static Field of(Column column) {
      return new Field(column, Kind.of(column.family()), Role.EXACT, null, null);
    }
  }

  /** Whether a table still has the scan's columns, with the same types. */
  public boolean fits(Description description) {
    Set<Column> columns = Set.copyOf(description.columns());
    return fields.stream().allMatch(field -> columns.contains(field.column()))
        && (table.sliceColumn() == null || columns.contains(table.sliceColumn()));
  }

  /** The rows that a label selects; empty if that is the whole table. */
  public Optional<Slice> slice(@Nullable String label) {
    return label == null || table.sliceColumn() == null
        ? Optional.empty()
        : Optional.of(Slice.parse(label, table.sliceColumn()));
  }

  public int count(Role role) {
    return (int) fields.stream().filter(field -> field.role() == role).count();
  }
}
