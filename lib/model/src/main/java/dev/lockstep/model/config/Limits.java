package dev.lockstep.model.config;

import dev.lockstep.model.time.Hours;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What Lockstep may take from a platform.
 *
 * @param concurrency the most queries at once
 * @param hours in which heavy scans may start
 * @param dailyBudget the time of a day's queries, summed
 * @param zone in which hours and days are taken
 */
public record Limits(
    int concurrency,
    @Nullable Duration statementTimeout,
    @Nullable Hours hours,
    @Nullable Duration dailyBudget,
    ZoneId zone) {
  public static final Limits USUAL = new Limits(4, null, null, null, ZoneOffset.UTC);
  static final List<String> KEYS =
      List.of("concurrency", "statement_timeout", "hours", "daily_budget", "zone");

  static Limits read(Yaml platform) {
    return new Limits(
        platform.get("concurrency").integer(1, 1000).orElse(USUAL.concurrency),
        platform.get("statement_timeout").as(Durations::parse).orElse(null),
        platform.get("hours").as(Hours::parse).orElse(null),
        platform.get("daily_budget").as(Durations::parse).orElse(null),
        platform.get("zone").as(Config::zone).orElse(USUAL.zone));
  }
}
