package dev.lockstep.compare.onboard;

import dev.lockstep.compare.plan.Planner;
import dev.lockstep.model.Both;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.Words;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.Rules;
import dev.lockstep.model.config.Terms;
import dev.lockstep.model.measure.Measurement;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.value.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out the check for one pair of tables. */
public final class Proposer {
  /**
   * What may be learnt from the data, and how.
   *
   * @param measure scans a table of the source
   */
  public record Access(boolean findKeys, boolean count, Function<Scan, Measurement> measure) {}

  private final Both<String> platforms;
  private final Both<Entry> tables;
  private final Access access;
  private final ColumnPairs columns;
  private final List<String> remarks = new ArrayList<>();
  private Optional<Long> rows;

  private Proposer(Both<String> platforms, TablePairs.Pair pair, Access access) {
    this.platforms = platforms;
    this.access = access;
    tables = pair.tables();
    columns = new ColumnPairs(tables.map(Entry::columns));
    rows =
        Stream.of(Side.values())
            .flatMap(side -> tables.get(side).rows().stream())
            .max(Long::compare);
    if (!pair.guessedBy().isEmpty()) {
      remarks.add("paired by the likely rule " + pair.guessedBy());
    }
    if (!columns.renames.isEmpty()) {
      remarks.add("its renames are guesses");
    }
  }

  public static Proposal propose(Both<String> platforms, TablePairs.Pair pair, Access access) {
    return new Proposer(platforms, pair, access).propose();
  }

  private Proposal propose() {
    List<String> differences = SchemaDifferences.of(tables, columns);
    List<String> declared = List.of();
    List<String> found = List.of();
    boolean runs = true;
    try {
      Plan plan = plan(List.of(), List.of());
      declared = plan.key();
      plan.gaps().stream()
          .filter(gap -> gap.reason() == Plan.Gap.Reason.INCOMPARABLE)
          .forEach(gap ->
              differences.add(
                  gap.note().replaceFirst(" was not compared: ", " cannot be compared: ")));
      if (declared.isEmpty() && access.findKeys()) {
        found = findKey(plan);
      }
      if (rows.isEmpty() && access.count() && !plan.pairs().isEmpty()) {
        measure(List.of(), List.of(plan.pairs().get(0).name()));
      }
    } catch (Problem e) {
      if (e.passing()) {
        throw e;
      }
      runs = false;
      remarks.add("it cannot run as it stands: " + e.failure().reason());
    }
    List<String> key = declared.isEmpty() ? found : declared;
    String slice = slice(key);
    return new Proposal(
        tables.map(Entry::name),
        key.isEmpty()
            ? Proposal.Keyed.NOT
            : found.isEmpty() ? Proposal.Keyed.DECLARED : Proposal.Keyed.FOUND,
        found,
        columns.renames,
        slice,
        rows.map(Tier::of).orElse(Tier.MEDIUM),
        rows.isPresent(),
        runs,
        Both.of(side -> loadColumns(side, slice, key)),
        differences,
        remarks);
  }

  /** A slice shows its column's value, so a masked one will not do. */
  private @Nullable String slice(List<String> key) {
    List<Both<Column>> shown =
        columns.pairs.stream()
            .filter(pair ->
                Stream.of(Side.values())
                    .noneMatch(side ->
                        tables
                            .get(side)
                            .description()
                            .secrecy()
                            .masked()
                            .contains(pair.get(side).name())))
            .toList();
    Optional<Column> found = SliceColumn.find(tables.source().name().name(), shown, key);
    found.ifPresent(column ->
        remarks.add(
            "its slice column is a guess"
                + (Kind.of(column.family()).temporal()
                    ? ""
                    : "; it is "
                        + column.type()
                        + ", so announce each slice as the column spells it")));
    return found.map(Column::name).orElse(null);
  }

  private List<String> findKey(Plan plan) {
    List<Column> compared =
        plan.shownPositions().stream().map(i -> plan.pairs().get(i).columns().source()).toList();
    // With no rows, any columns would pass.
    Optional<List<String>> key =
        KeySearch.find(
            tables.source().name().name(),
            compared,
            tried -> {
              Measurement found = measure(tried, tried);
              return found.repeats() == 0 && found.rows() > 1;
            });
    remarks.add(
        key.isPresent()
            ? "its key is unique in the source's " + Words.count(rows.orElseThrow(), "row")
            : "no key was found, so whole rows are compared");
    return key.orElse(List.of());
  }

  private Measurement measure(List<String> key, List<String> read) {
    List<String> others =
        tables.source().columns().stream()
            .map(Column::name)
            .filter(it -> !read.contains(it))
            .toList();
    Measurement found = access.measure().apply(plan(key, others).scan(Side.SOURCE, false));
    rows = Optional.of(found.rows());
    return found;
  }

  private Plan plan(List<String> key, List<String> excluded) {
    return Planner.plan(
        new Check(
            tables.source().name().text(),
            Both.of(
                side -> new Check.TableRef(platforms.get(side), tables.get(side).name().text())),
            Rules.plain(key, columns.renames, excluded),
            Terms.USUAL,
            false),
        tables.map(Entry::description));
  }

  /** To leave out a key or the slice column is never the advice. */
  private List<String> loadColumns(Side side, @Nullable String slice, List<String> key) {
    return tables.get(side).columns().stream()
        .filter(column -> LoadColumns.isOne(column) && !SliceColumn.isBatchDay(column))
        .map(Column::name)
        .filter(name -> {
          String source =
              side == Side.SOURCE ? name : columns.origin(name).map(Column::name).orElse("");
          return !source.equals(slice) && !key.contains(source);
        })
        .toList();
  }
}
