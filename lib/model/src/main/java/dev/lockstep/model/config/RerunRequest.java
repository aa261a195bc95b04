package dev.lockstep.model.config;

import dev.lockstep.model.time.DayFormat;
import dev.lockstep.model.verdict.Status;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request to repeat the runs whose latest verdicts match.
 *
 * @param since the first day on which they were judged, in UTC
 * @param until the last
 */
public record RerunRequest(
    List<Status> status,
    @Nullable LocalDate since,
    @Nullable LocalDate until,
    @Nullable String check,
    boolean dryRun) {
  public static RerunRequest parse(byte[] text) {
    Yaml node = Yaml.request(text).allow("status", "since", "until", "check", "dryRun");
    return new RerunRequest(
        node.require("status").strings().stream().map(Status::parse).toList(),
        node.get("since").as(DayFormat::parseDay).orElse(null),
        node.get("until").as(DayFormat::parseDay).orElse(null),
        node.get("check").text().orElse(null),
        node.get("dryRun").flag().orElse(false));
  }
}
