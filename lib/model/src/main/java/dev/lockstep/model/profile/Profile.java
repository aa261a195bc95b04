package dev.lockstep.model.profile;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Failure;
import dev.lockstep.model.measure.Cost;
import dev.lockstep.model.rule.Metric;
import dev.lockstep.model.rule.Tallied;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.verdict.Status;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one table held at one time: the same document on the topic, over REST and from {@code
 * profile --json}.
 *
 * @param rows null if it could not be read
 */
public record Profile(
    String id,
    String name,
    String platform,
    String table,
    Status status,
    String summary,
    @Nullable Long rows,
    List<Field> columns,
    List<Held> expectations,
    @Nullable Failure error,
    Cost cost,
    Instant measuredAt) {
  /** A column. Its statistics go by the labels of their {@link Metric}s */
  public record Field(
      String name,
      String type,
      Kind kind,
      boolean masked,
      Map<String, @Nullable String> statistics,
      List<Frequent> frequent,
      List<Tallied.Bin> histogram) {
    public long count(Metric metric) {
      return Long.parseLong(requireNonNullElse(statistics.get(metric.label()), "0"));
    }
  }

  /** One of a column's commonest values. */
  public record Frequent(String value, long rows) {}

  /** An expectation, and what was found. */
  public record Held(String name, Status status, String found) {}

  public static Profile failed(String id, ProfileSpec spec, Failure failure) {
    return new Profile(
        id,
        spec.name(),
        spec.platform(),
        spec.table(),
        Status.ERROR,
        failure.text(),
        null,
        List.of(),
        List.of(),
        failure,
        Cost.NONE,
        Instant.now().truncatedTo(ChronoUnit.MILLIS));
  }
}
