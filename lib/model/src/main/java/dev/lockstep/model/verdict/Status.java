package dev.lockstep.model.verdict;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import java.util.List;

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

  public static Status parse(String text) {
    return Names.find(text.strip(), List.of(values()), Status::label)
        .orElseThrow(() -> new Problem("status must be green, yellow, red or error"));
  }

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
