package dev.lockstep.model.message;

import dev.lockstep.model.Problem;
import dev.lockstep.model.config.Namespace;
import dev.lockstep.model.time.BusinessCalendar;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.TemporalAccessor;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Turns an OpenLineage run event into the batches that it completes. */
public final class LineageEvent {
  private LineageEvent() {}

  /** None, unless the run has ended well. An output that no namespace has is passed over. */
  public static List<Batch> batches(byte[] json, List<Namespace> namespaces) {
    JsonNode event = Batch.tree(json);
    if (!event.isObject() || !event.has("eventTime")) {
      throw new Problem("an OpenLineage event is a JSON object with an eventTime");
    }
    if (!event.path("eventType").asString("").equals("COMPLETE")) {
      return List.of();
    }
    return event
        .path("outputs")
        .valueStream()
        .flatMap(output -> batch(event, output, namespaces).stream())
        .distinct()
        .toList();
  }

  /** Spark names a table by its files, and gives its name in the catalog as a link. */
  private static Optional<Batch> batch(
      JsonNode event, JsonNode output, List<Namespace> namespaces) {
    return Stream.concat(output.at("/facets/symlinks/identifiers").valueStream(), Stream.of(output))
        .flatMap(dataset ->
            namespaces.stream()
                .sorted(Comparator.comparingInt(it -> -it.prefix().length()))
                .flatMap(namespace ->
                    namespace
                        .table(
                            dataset.path("namespace").asString(""),
                            dataset.path("name").asString(""))
                        .stream()
                        .map(table ->
                            new Batch(
                                namespace.platform(),
                                table,
                                slice(event, namespace).stream().toList(),
                                event.at("/run/runId").asString(null)))))
        .findFirst();
  }

  private static Optional<String> slice(JsonNode event, Namespace namespace) {
    String time =
        event
            .at("/run/facets/nominalTime/nominalStartTime")
            .asString(event.path("eventTime").asString(""));
    try {
      TemporalAccessor read =
          DateTimeFormatter.ISO_DATE_TIME.parseBest(time, ZonedDateTime::from, LocalDateTime::from);
      return namespace
          .day()
          .slice(
              LocalDate.from(
                  read instanceof ZonedDateTime zoned
                      ? zoned.withZoneSameInstant(namespace.zone())
                      : read),
              BusinessCalendar.EVERY_DAY);
    } catch (DateTimeParseException e) {
      throw new Problem("the event's time is not in ISO 8601", e.getMessage());
    }
  }
}
