package dev.lockstep.model.rule;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.lockstep.model.plan.Column;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a {@link Tally} found in one slice. Values are as verdicts show them. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(Tallied.Groups.class),
  @JsonSubTypes.Type(Tallied.Offenders.class),
  @JsonSubTypes.Type(Tallied.Result.class)
})
public sealed interface Tallied {
  /** With no rows there is no group. */
  record Groups(List<Group> groups) implements Tallied {}

  /** How many rows there are, how many of them offend, and the commonest values among those. */
  record Offenders(long rows, long offending, List<Counted> sample) implements Tallied {}

  /** A query's rows. */
  record Result(List<Column> columns, List<List<@Nullable String>> rows) implements Tallied {}

  /** It has the totals of each column that was asked for. */
  record Group(List<@Nullable String> key, long rows, List<Totals> columns) {}

  /** A total of no values is absent. */
  record Totals(Map<Stat, BigDecimal> stats, List<Counted> frequent, List<Bin> histogram) {}

  /** How many rows have these values. */
  record Counted(List<@Nullable String> values, long rows) {}

  /** The rows from this value up to the next bin's. */
  record Bin(String from, long rows) {}
}
