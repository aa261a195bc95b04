package dev.lockstep.model;

import com.fasterxml.jackson.annotation.JsonProperty;

/** One of the two tables that a check pairs. */
public enum Side {
  @JsonProperty("source")
  SOURCE,
  @JsonProperty("target")
  TARGET;

  public Side other() {
    return pick(TARGET, SOURCE);
  }

  public <T> T pick(T source, T target) {
    return this == SOURCE ? source : target;
  }

  public String label() {
    return pick("source", "target");
  }
}
