package dev.lockstep.model.config;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.value.Kind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The columns that a rule means by a name such as {@code type:float}. */
public enum Sort {
  TEXT,
  NUMBER,
  FLOAT,
  TIME,
  BINARY,
  JSON;

  private static final String PREFIX = "type:";

  public static Sort of(Kind kind) {
    return switch (kind) {
      case TEXT -> TEXT;
      case NUMBER -> NUMBER;
      case FLOAT -> FLOAT;
      case DATE, TIMESTAMP, INSTANT, TIME -> TIME;
      case BINARY -> BINARY;
      case JSON -> JSON;
    };
  }

  /** Empty for the name of a column. */
  public static Optional<Sort> named(String name) {
    if (!Names.fold(name).startsWith(PREFIX)) {
      return Optional.empty();
    }
    return Optional.of(
        Names.find(name, List.of(values()), Sort::label)
            .orElseThrow(() ->
                new Problem(
                    "there is no "
                        + name
                        + "; the types are "
                        + Stream.of(values()).map(Sort::label).collect(joining(", ")))));
  }

  public String label() {
    return PREFIX + Names.fold(name());
  }
}
