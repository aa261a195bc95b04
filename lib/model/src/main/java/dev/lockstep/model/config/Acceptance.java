package dev.lockstep.model.config;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.time.DayFormat;
import dev.lockstep.model.verdict.CauseKind;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A known difference: a cause that does not make a column red.
 *
 * @param until the last day on which it holds, in UTC; null for one call of {@code diff}
 */
public record Acceptance(
    String column, CauseKind cause, @Nullable String reason, @Nullable LocalDate until) {
  static Acceptance read(Yaml node) {
    node.allow("column", "cause", "reason", "until");
    return new Acceptance(
        node.require("column").string(),
        node.require("cause").as(Acceptance::parseCause).orElseThrow(),
        node.require("reason").string(),
        node.require("until").as(DayFormat::parseDay).orElseThrow());
  }

  public static CauseKind parseCause(String text) {
    List<CauseKind> kinds = Stream.of(CauseKind.values()).filter(CauseKind::inOneCell).toList();
    return Names.find(text.strip().replace('_', '-'), kinds, CauseKind::label)
        .orElseThrow(() ->
            new Problem(
                "'"
                    + text
                    + "' is no cause that can be accepted; those are "
                    + kinds.stream().map(CauseKind::label).collect(joining(", "))));
  }

  public boolean holdsAt(Instant time) {
    return until == null || !LocalDate.ofInstant(time, ZoneOffset.UTC).isAfter(until);
  }

  public Acceptance on(String otherColumn) {
    return new Acceptance(otherColumn, cause, reason, until);
  }

  /** Such as "rounding in amount". */
  public String label() {
    return cause.label() + " in " + column;
  }
}
