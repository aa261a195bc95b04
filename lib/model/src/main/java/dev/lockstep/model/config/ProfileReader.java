package dev.lockstep.model.config;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Words;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.profile.Expectations;
import dev.lockstep.model.profile.ProfileSpec;
import dev.lockstep.model.value.Tolerance;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Reads an entry under {@code profiles}, or its {@code expect} alone. */
public final class ProfileReader {
  private static final int MOST_VALUES = 1000;

  private ProfileReader() {}

  /** A file that holds what {@code profile --propose} prints. */
  public static Expectations load(Path file) {
    return expectations(Yaml.load(file, System::getenv).allow("expect").require("expect"));
  }

  /** Likewise, to be sent on. */
  public static Setting settings(Path file) {
    load(file);
    return Yaml.load(file, System::getenv).settings(List.of("expect"), true).under("expect");
  }

  /** From a request, which states a profile or names one of these. */
  public static ProfileSpec parse(byte[] text, List<ProfileSpec> known) {
    Yaml node = Yaml.request(text);
    if (node.get("name").present()) {
      return named(node.allow("name").get("name").string(), known);
    }
    if (node.get("schedule").present()) {
      throw node.problem("a schedule belongs in the config");
    }
    return read(
        node.require("table").string() + " on " + node.require("platform").string(),
        node,
        Yaml::string);
  }

  public static ProfileSpec named(String name, List<ProfileSpec> known) {
    return Names.find(name, known, ProfileSpec::name)
        .orElseThrow(() ->
            new Problem(
                "there is no profile '"
                    + name
                    + "'"
                    + Names.hint(name, known.stream().map(ProfileSpec::name).toList())));
  }

  static ProfileSpec read(String name, Yaml node, Function<Yaml, String> platform) {
    node.allow("platform", "table", "where", "mask", "expect", "schedule");
    return new ProfileSpec(
        name,
        platform.apply(node.require("platform")),
        node.require("table").as(TableName::parse).orElseThrow().text(),
        node.get("where").as(Rules::filter).orElse(null),
        node.get("mask").strings(),
        expectations(node.get("expect")));
  }

  private static Expectations expectations(Yaml node) {
    node.allow("rows", "columns", "conditions");
    Map<String, Expectations.OfColumn> columns = new LinkedHashMap<>();
    node.get("columns")
        .entries()
        .forEach((name, column) -> {
          Yaml values = column.allow("values", "min", "max", "nulls").get("values");
          if (values.items().size() > MOST_VALUES) {
            throw values.problem(
                "a column may have up to " + Words.number(MOST_VALUES) + " allowed values");
          }
          columns.put(
              name,
              new Expectations.OfColumn(
                  values.present()
                      ? values.items().stream().flatMap(it -> it.text().stream()).toList()
                      : null,
                  range(column),
                  column.get("nulls").as(Tolerance::parse).orElse(null)));
        });
    return new Expectations(
        range(node.get("rows").allow("min", "max")),
        columns,
        node.get("conditions").each(Rules::filter));
  }

  private static Expectations.Range range(Yaml node) {
    return new Expectations.Range(
        node.get("min").text().orElse(null), node.get("max").text().orElse(null));
  }
}
