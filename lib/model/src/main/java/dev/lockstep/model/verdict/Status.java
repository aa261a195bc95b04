package dev.lockstep.model.verdict;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.lockstep.model.Names;

/** From best to worst. */
public enum Status {
  @JsonProperty("green")
  GREEN,
  @JsonProperty("yellow")
  YELLOW,
  @JsonProperty("red")
  RED,
  @JsonProperty("error")
  ERROR;

  public Status worst(Status other) {
    return compareTo(other) >= 0 ? this : other;
  }

  public String label() {
    return Names.fold(name());
  }

  public int exitCode() {
    return switch (this) {
      case GREEN, YELLOW -> 0;
      case RED -> 1;
      case ERROR -> 2;
    };
  }
}
