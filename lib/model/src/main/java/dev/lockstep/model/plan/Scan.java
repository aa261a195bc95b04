package dev.lockstep.model.plan;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Tolerance;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One side's half of a {@link Plan}: all that its collector needs to know.
 *
 * @param masked the positions of the fields whose values stay with the collector
 * @param noise of those that have one, the tolerance that their tokens keep
 * @param live whether the table may change between two looks
 */
public record Scan(
    String planId,
    Hash hash,
    Plan.Table table,
    List<Field> fields,
    @Nullable String where,
    boolean metrics,
    List<Integer> masked,
    Map<Integer, Tolerance> noise,
    boolean live) {
  /**
   * A column, and the kind of value to read it as.
   *
   * @param scale at which its numbers are hashed as whole ones, if they are not hashed as digits
   * @param encoding the charset in which a text stands in the row's hash as its own MD5, if it does
   */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  @JsonPropertyOrder({"column", "kind", "role", "xorMd5", "scale", "loosened", "encoding"})
  public record Field(
      Column column,
      Kind kind,
      Role role,
      @Nullable String xorMd5,
      @Nullable Integer scale,
      @Nullable Loose loosened,
      @Nullable String encoding) {
    /** A column that is only read, as what it is. */
    public static Field of(Column column) {
      return new Field(column, Kind.of(column.family()), Role.EXACT, null, null, null, null);
    }

    public Loose loose() {
      return requireNonNullElse(loosened, Loose.EXACT);
    }

    public Field with(Column other) {
      return new Field(other, kind, role, xorMd5, scale, loosened, encoding);
    }
  }

  /** Whether a table still has the scan's columns, with the same types. */
  public boolean fits(Description description) {
    Set<Column> columns = Set.copyOf(description.columns());
    Set<String> untyped =
        columns.stream()
            .filter(column -> column.family() == Family.UNTYPED)
            .map(Column::name)
            .collect(Collectors.toSet());
    return Stream.concat(fields.stream().map(Field::column), Stream.ofNullable(table.sliceColumn()))
        .allMatch(column -> columns.contains(column) || untyped.contains(column.name()));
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
