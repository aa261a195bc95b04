package dev.lockstep.model.config;

import dev.lockstep.model.time.WhichDay;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;

/**
 * The OpenLineage datasets of one platform.
 *
 * @param prefix of the dataset's namespace, a slash and its name; the rest is its table
 * @param day the slice, counted from the run's nominal time or else from its end
 */
public record Namespace(String prefix, String platform, WhichDay day, ZoneId zone) {
  static Namespace read(String prefix, Yaml node) {
    node.allow("platform", "slice", "zone");
    WhichDay day = node.get("slice").as(WhichDay::parse).orElse(WhichDay.NONE);
    if (day == WhichDay.PREVIOUS_BUSINESS_DAY) {
      throw node.problem("here slice must be none, today or yesterday");
    }
    return new Namespace(
        prefix.replaceFirst("[./]$", ""),
        node.require("platform").string(),
        day,
        node.get("zone").as(Config::zone).orElse(ZoneOffset.UTC));
  }

  public Optional<String> table(String namespace, String name) {
    String whole = namespace.replaceFirst("/$", "") + "/" + name.replaceFirst("^/", "");
    return Optional.of(whole)
        .filter(_ ->
            whole.regionMatches(true, 0, prefix + "/", 0, prefix.length() + 1)
                || whole.regionMatches(true, 0, prefix + ".", 0, prefix.length() + 1))
        .map(_ -> whole.substring(prefix.length() + 1));
  }
}
