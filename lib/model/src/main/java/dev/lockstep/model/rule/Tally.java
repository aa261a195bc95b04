package dev.lockstep.model.rule;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.lockstep.model.Both;
import dev.lockstep.model.Names;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Sort;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.InSql;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.plan.Role;
import dev.lockstep.model.plan.Scan;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What one side measures for a rule.
 *
 * @param filters conditions beside the scan's own
 * @param filtered the columns that a file's filters may name, with their types
 * @param inSql whether the side's SQL can give the values the form in which they are compared
 */
public record Tally(Work work, List<String> filters, List<Scan.Field> filtered, boolean inSql) {
  /** In one slice. */
  public static final int MOST_GROUPS = 10_000;

  public static final int OFFENDERS_SHOWN = 100;

  /** What to count. */
  @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
  @JsonSubTypes({
    @JsonSubTypes.Type(Totals.class),
    @JsonSubTypes.Type(Repeats.class),
    @JsonSubTypes.Type(Orphans.class),
    @JsonSubTypes.Type(Query.class)
  })
  public sealed interface Work {}

  /** Gives {@link Tallied.Groups}. */
  public record Totals(List<Scan.Field> by, List<Asked> columns) implements Work {}

  /**
   * The rows whose key an earlier row has. Gives {@link Tallied.Offenders}, whose values may be
   * hidden.
   */
  public record Repeats(List<Scan.Field> key, boolean hidden) implements Work {}

  /**
   * Likewise, the rows that hold no NULL in the key, and whose key another table's columns lack.
   */
  public record Orphans(List<Scan.Field> key, boolean hidden, String table, List<String> to)
      implements Work {}

  /** Gives {@link Tallied.Result}, which may have no column of a masked name. */
  public record Query(String sql, List<String> masked) implements Work {}

  /**
   * The totals of one column.
   *
   * @param frequent how many of its commonest values; with those comes a histogram, if it has
   *     extremes. Only where there are no groups.
   */
  public record Asked(Scan.Field field, Set<Stat> stats, int frequent) {
    public Asked {
      stats = new TreeSet<>(stats);
    }

    public boolean discreet() {
      return frequent == 0 && EnumSet.of(Stat.PRESENT, Stat.DISTINCT).containsAll(stats);
    }
  }

  /** The columns that it reads of the scan's table. */
  public List<Scan.Field> fields() {
    return switch (work) {
      case Totals totals ->
          Stream.concat(totals.by().stream(), totals.columns().stream().map(Asked::field)).toList();
      case Repeats repeats -> repeats.key();
      case Orphans orphans -> orphans.key();
      case Query _ -> List.of();
    };
  }

  /** Those whose values it gives away. */
  public List<Scan.Field> shown() {
    return switch (work) {
      case Totals totals ->
          Stream.concat(
                  totals.by().stream(),
                  totals.columns().stream().filter(it -> !it.discreet()).map(Asked::field))
              .toList();
      case Repeats repeats -> repeats.hidden() ? List.of() : repeats.key();
      case Orphans orphans -> orphans.hidden() ? List.of() : orphans.key();
      case Query _ -> List.of();
    };
  }

  /** See {@link #filtered}. */
  public static List<Scan.Field> namedIn(List<String> filters, Description table) {
    String words = Names.fold(String.join(" ", filters));
    return table.columns().stream()
        .filter(it -> table.isFiles() && words.contains(Names.fold(it.name())))
        .map(Scan.Field::of)
        .toList();
  }

  /** Why a table's SQL cannot take these totals of a column. It completes "its SQL cannot ...". */
  public static Optional<String> obstacle(Scan.Field field, Set<Stat> stats, Description table) {
    if (stats.equals(Set.of(Stat.PRESENT)) && field.loosened() == null) {
      return Optional.empty();
    }
    if (field.column().charset() != null
        && stats.stream().anyMatch(it -> it.compareTo(Stat.LENGTH) >= 0)) {
      return Optional.of("count the characters of a column with a charset");
    }
    return InSql.obstacle(
            new Plan.Pair(
                new Both<>(field.column(), field.column()),
                field.kind(),
                Role.EXACT,
                null,
                null,
                field.loosened()),
            Side.SOURCE,
            table)
        .map(_ ->
            "read "
                + field.column().name()
                + " ("
                + field.column().type()
                + ") as "
                + Sort.of(field.kind()).label()
                + " under these rules");
  }
}
