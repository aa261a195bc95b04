package dev.lockstep.model.rule;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import java.util.List;

/** How much of two tables a check compares. */
public enum Depth {
  @JsonProperty("rows")
  ROWS,
  /** The count of rows, and each column's totals. */
  @JsonProperty("metrics")
  METRICS,
  @JsonProperty("count")
  COUNT,
  /** Only what its rules ask, as between tables of different shape. */
  @JsonProperty("rules")
  RULES;

  public static Depth parse(String text) {
    return Names.find(text, List.of(values()), Depth::name)
        .orElseThrow(
            () -> new Problem("depth must be rows, metrics, count or rules, not '" + text + "'"));
  }
}
