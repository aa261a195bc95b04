package dev.lockstep.model.verdict;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.lockstep.model.Both;
import dev.lockstep.model.Failure;
import dev.lockstep.model.Side;
import dev.lockstep.model.measure.Cost;
import dev.lockstep.model.plan.Method;
import dev.lockstep.model.rule.Depth;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of one run: the same document on the topic, over REST and from {@code diff --json}.
 *
 * @param rows null if the tables could not be compared
 * @param differences a sample
 * @param unexplained how many of the examined rows differ in a way that no cause accounts for
 * @param slices those that differ, in a full check
 * @param sample the share of the keys that was compared, if not all
 * @param full whether it is of a full check, which stands apart from the others
 * @param trial whether the check is on trial, so that this raises no alert
 */
public record Verdict(
    String id,
    String check,
    @Nullable String slice,
    Status status,
    String summary,
    @Nullable RowCounts rows,
    List<ColumnResult> columns,
    List<Difference> differences,
    List<Cause> causes,
    long unexplained,
    List<RuleResult> rules,
    List<String> slices,
    List<String> notes,
    @Nullable Failure error,
    Origin source,
    Origin target,
    @Nullable Method method,
    @Nullable Depth depth,
    @Nullable String sample,
    Trigger trigger,
    boolean full,
    String checkVersion,
    boolean trial,
    Instant judgedAt) {

  /** Each side's rows are its equal, its changed and its one-sided ones. */
  public record RowCounts(
      long source,
      long target,
      long equal,
      long changed,
      long onlySource,
      long onlyTarget,
      boolean exact) {}

  /** The count of changes is of the rows examined. */
  public record ColumnResult(String name, Status status, long changed, List<Metric> metrics) {}

  /** One total of a column, on each side. */
  public record Metric(
      String name, @Nullable String source, @Nullable String target, Status status) {}

  /** A row that differs. With no key, the key is the whole row. */
  public record Difference(
      Type kind, Map<String, @Nullable String> key, Map<String, Change> columns) {
    public enum Type {
      @JsonProperty("changed")
      CHANGED,
      @JsonProperty("onlySource")
      ONLY_SOURCE,
      @JsonProperty("onlyTarget")
      ONLY_TARGET
    }
  }

  /** A cell's value on each side. */
  public record Change(@Nullable String source, @Nullable String target) {}

  /** Why rows differ. An accepted cause is a known difference, whose rows count as equal. */
  public record Cause(
      CauseKind kind, @Nullable String column, long rows, String message, boolean accepted) {
    public static Cause of(CauseKind kind, @Nullable String column, long rows, String message) {
      return new Cause(kind, column, rows, message, false);
    }
  }

  /**
   * Where one side's data came from.
   *
   * @param generation which of the side's batches for this slice, counted from 1; 0 if none came
   */
  public record Origin(
      String platform,
      String table,
      long generation,
      @Nullable String batchId,
      @Nullable Instant measuredAt,
      Cost cost) {
    public Origin(String platform, String table, long generation, @Nullable String batchId) {
      this(platform, table, generation, batchId, null, Cost.NONE);
    }

    public Origin measured(Instant at) {
      return new Origin(platform, table, generation, batchId, at, cost);
    }
  }

  /** Its figures come worst first, and may not be all. */
  public record RuleResult(String name, Status status, String summary, List<Figure> figures) {}

  /**
   * One metric of one group, or the count of an offender's rows.
   *
   * @param difference the target's less the source's; between times, in seconds
   */
  public record Figure(
      Map<String, @Nullable String> group,
      String metric,
      @Nullable String source,
      @Nullable String target,
      @Nullable String difference,
      Status status) {}

  /** With a further finding, which adds to the summary unless it is empty. */
  public Verdict amended(
      Status found, String words, List<RuleResult> otherRules, List<String> otherSlices) {
    return new Verdict(
        id,
        check,
        slice,
        status.worst(found),
        words.isEmpty() ? summary : summary + "; " + words,
        rows,
        columns,
        differences,
        causes,
        unexplained,
        otherRules,
        otherSlices,
        found == Status.YELLOW ? Stream.concat(Stream.of(words), notes.stream()).toList() : notes,
        error,
        source,
        target,
        method,
        depth,
        sample,
        trigger,
        full,
        checkVersion,
        trial,
        judgedAt);
  }

  public Verdict costing(Both<Cost> costs) {
    Both<Origin> origins =
        Both.of(side -> {
          Origin old = origin(side);
          return new Origin(
              old.platform,
              old.table,
              old.generation,
              old.batchId,
              old.measuredAt,
              costs.get(side));
        });
    return new Verdict(
        id,
        check,
        slice,
        status,
        summary,
        rows,
        columns,
        differences,
        causes,
        unexplained,
        rules,
        slices,
        notes,
        error,
        origins.source(),
        origins.target(),
        method,
        depth,
        sample,
        trigger,
        full,
        checkVersion,
        trial,
        judgedAt);
  }

  public Origin origin(Side side) {
    return side.pick(source, target);
  }
}
