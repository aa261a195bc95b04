package dev.lockstep.model.message;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/**
 * What a new set of checks changes.
 *
 * @param applied whether it is in force now
 */
public record Revision(List<Change> changes, boolean applied) {
  public enum Kind {
    @JsonProperty("added")
    ADDED,
    @JsonProperty("changed")
    CHANGED,
    @JsonProperty("removed")
    REMOVED
  }

  /**
   * Of one entry.
   *
   * @param section checks, tiers, calendars or profiles
   * @param before the settings that differ, as lines of YAML
   */
  public record Change(
      Kind kind, String section, String name, List<String> before, List<String> after) {}
}
