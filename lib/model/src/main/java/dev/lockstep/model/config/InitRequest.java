package dev.lockstep.model.config;

import dev.lockstep.model.Both;
import java.util.List;
import java.util.function.Predicate;

/**
 * A request to propose checks between two platforms that collectors serve. Its parts are the
 * options of {@code init}.
 */
public record InitRequest(
    Both<String> platforms, List<String> tables, boolean findKeys, boolean count, boolean trial) {
  public static InitRequest parse(byte[] text) {
    Yaml node =
        Yaml.request(text).allow("source", "target", "tables", "findKeys", "count", "trial");
    Predicate<String> flag = key -> node.get(key).flag().orElse(false);
    return new InitRequest(
        Both.of(side -> node.require(side.label()).string()),
        node.get("tables").strings(),
        flag.test("findKeys"),
        flag.test("count"),
        flag.test("trial"));
  }
}
