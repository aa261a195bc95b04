package dev.lockstep.model.plan;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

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
 * @param comparesRows whether the rows are fingerprinted, and not only tallied
 * @param masked the positions of the fields whose values stay with the collector
 * @param noise of those that have one, the tolerance that their tokens keep
 * @param live whether the table may change between two looks
 */
public record Scan(
    String planId,
    Hash hash,
    Plan.Table table,
    List<Field> fields,
    boolean comparesRows,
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

  /** One that belongs to no plan. */
  public static Scan plain(Plan.Table table, List<Field> fields) {
    return new Scan("", Hash.XXH3, table, fields, false, false, List.of(), Map.of(), false);
  }

  /** Whether a table still has the scan's columns, with the same types. */
  public boolean fits(Description description) {
    Set<Column> columns = Set.copyOf(description.columns());
    Set<String> untyped =
        columns.stream()
            .filter(column -> column.family() == Family.UNTYPED)
            .map(Column::name)
            .collect(Collectors.toSet());
    return columns().stream()
        .allMatch(column -> columns.contains(column) || untyped.contains(column.name()));
  }

  /** The rows that a label selects; empty if that is the whole table. */
  public Optional<Slice> slice(@Nullable String label) {
    return Optional.ofNullable(table.slicing()).flatMap(slicing -> slicing.slice(label));
  }

  /** All that it reads of its table. */
  public List<Column> columns() {
    return Stream.concat(
            Stream.concat(
                    fields.stream(), table.tallies().stream().flatMap(it -> it.fields().stream()))
                .map(Field::column),
            table.sliceColumns().stream())
        .distinct()
        .toList();
  }

  /** The filters as one condition. The line breaks end a comment in the user's SQL. */
  public @Nullable String where() {
    return table.filters().isEmpty()
        ? null
        : table.filters().stream().collect(joining("\n) and (", "(", "\n)"));
  }

  /** The same slices, unsampled, for other fields and under further conditions. */
  public Scan reading(List<Field> others, List<String> filters, boolean inSql) {
    return new Scan(
        planId,
        hash,
        new Plan.Table(
            table.reference(),
            table.reading(),
            table.shape(),
            table.slicing(),
            Stream.concat(table.filters().stream(), filters.stream()).toList(),
            null,
            List.of(),
            false,
            false,
            table.streaming(),
            inSql),
        others,
        false,
        false,
        List.of(),
        Map.of(),
        live);
  }

  public int count(Role role) {
    return (int) fields.stream().filter(field -> field.role() == role).count();
  }
}
