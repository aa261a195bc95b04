package dev.lockstep.model.plan;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A table's name in parts, outermost first, without quotes. */
public record TableName(List<String> parts) {
  private static final Pattern PART =
      Pattern.compile(
          "\\G(?:\"((?:[^\"]|\"\")++)\"|`([^`]+)`|([^.]+))(?:\\.(?=.)|\\z)", Pattern.DOTALL);

  public static TableName of(String... parts) {
    return new TableName(List.of(parts));
  }

  /** Splits at dots. A part that holds a dot goes in double quotes. */
  public static TableName parse(String text) {
    List<String> parts = new ArrayList<>();
    int end = 0;
    for (Matcher part = PART.matcher(text); part.find(); end = part.end()) {
      parts.add(
          part.group(1) != null
              ? part.group(1).replace("\"\"", "\"")
              : requireNonNullElse(part.group(2), part.group(3)));
    }
    if (parts.isEmpty() || end < text.length()) {
      throw new Problem("'" + text + "' is not a table name");
    }
    return new TableName(parts);
  }

  public String name() {
    return parts.getLast();
  }

  public List<String> qualifier() {
    return parts.subList(0, parts.size() - 1);
  }

  /** Another table of the same schema. */
  public TableName sibling(String name) {
    return new TableName(Stream.concat(qualifier().stream(), Stream.of(name)).toList());
  }

  public String text() {
    return parts.stream()
        .map(part -> part.matches("[^.\"`*]+") ? part : '"' + part.replace("\"", "\"\"") + '"')
        .collect(joining("."));
  }
}
