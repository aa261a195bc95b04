package dev.lockstep.model.config;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** A place in a YAML file, which may be empty. Every complaint about it gives its line. */
final class Yaml {
  private static final int MAX_CHARACTERS = 64 << 20;

  /** A doubled dollar sign makes it text. */
  private static final Pattern VARIABLE = Pattern.compile("\\$\\$\\{|\\$\\{([^${}]*+)}");

  private record Origin(String file, Function<String, @Nullable String> environment) {}

  private final Origin origin;
  private final String name;
  private final int line;
  private final @Nullable Node node;
  private @Nullable Map<String, Yaml> entries;

  private Yaml(Origin origin, String name, int line, @Nullable Node node) {
    this.origin = origin;
    this.name = name;
    this.line = line;
    this.node = node == null || node.getTag().equals(Tag.NULL) ? null : node;
  }

  static Yaml load(Path file, Function<String, @Nullable String> environment) {
    try (InputStream in = Files.newInputStream(file)) {
      return compose(new Origin(file.toString(), environment), new UnicodeReader(in));
    } catch (NoSuchFileException e) {
      throw new Problem("there is no config file " + file);
    } catch (IOException e) {
      throw new Problem("cannot read " + file, e.toString());
    }
  }

  static Yaml parse(String file, byte[] text, Function<String, @Nullable String> environment) {
    return compose(
        new Origin(file, environment), new UnicodeReader(new ByteArrayInputStream(text)));
  }

  /** The body of a call. It came from another process, and so has no variable to resolve. */
  static Yaml request(byte[] text) {
    return parse("the request", text, _ -> null);
  }

  private static Yaml compose(Origin origin, Reader text) {
    var options = new LoaderOptions();
    options.setCodePointLimit(MAX_CHARACTERS);
    options.setMaxAliasesForCollections(1_000_000);
    options.setMergeOnCompose(true);
    try {
      return new Yaml(origin, "the config", 1, new org.yaml.snakeyaml.Yaml(options).compose(text));
    } catch (MarkedYAMLException e) {
      // The library's message quotes the line, and its problem an alias: either may be a password.
      Mark mark = e.getProblemMark();
      throw new Yaml(origin, "", mark == null ? 1 : mark.getLine() + 1, null)
          .problem(
              "not valid YAML: "
                  + e.getProblem().replaceFirst("(undefined alias|undefined tag handle).*", "$1"));
    } catch (YAMLException e) {
      throw e.getCause() instanceof CharacterCodingException
          ? new Problem(origin.file() + " is not UTF-8 text: save it as UTF-8")
          : new Problem("cannot read " + origin.file(), e.getMessage());
    }
  }

  boolean present() {
    return node != null;
  }

  Problem problem(String message) {
    return new Problem(origin.file() + ", line " + line + ": " + message);
  }

  Map<String, Yaml> entries() {
    if (entries == null) {
      entries = new LinkedHashMap<>();
      if (node instanceof MappingNode mapping) {
        for (NodeTuple pair : mapping.getValue()) {
          int at = pair.getKeyNode().getStartMark().getLine() + 1;
          String key = pair.getKeyNode() instanceof ScalarNode scalar ? scalar.getValue() : "";
          var entry = new Yaml(origin, "'" + key + "'", at, pair.getValueNode());
          if (key.isEmpty()) {
            throw entry.problem(
                "a key must be plain text; put a value such as \"${NAME}\" in quotes");
          }
          if (entries.put(key, entry) != null) {
            throw entry.problem("the key '" + key + "' appears twice");
          }
        }
      } else if (node != null) {
        throw problem(name + " must be a mapping of keys to values");
      }
    }
    return entries;
  }

  Yaml get(String key) {
    return requireNonNullElse(entries().get(key), new Yaml(origin, "'" + key + "'", line, null));
  }

  Yaml require(String key) {
    Yaml value = get(key);
    if (!value.present()) {
      throw problem(name + " needs '" + key + "'");
    }
    return value;
  }

  Yaml allow(String... keys) {
    return allow(List.of(), keys);
  }

  Yaml allow(List<String> some, String... more) {
    List<String> known = Stream.concat(Stream.of(more), some.stream()).toList();
    entries()
        .forEach((key, value) -> {
          if (!known.contains(key)) {

            // "password:secret", with no blank, is one key. Do not print the secret.
            String shown = key.replaceFirst("(?s)[:=\\s].*", "");
            // Between braces, what follows a comma in a password is read as a key.
            if (!known.contains(shown)
                && !value.present()
                && entries().containsKey("url")
                && ((MappingNode) requireNonNull(node)).getFlowStyle()
                    == org.yaml.snakeyaml.DumperOptions.FlowStyle.FLOW) {
              throw value.problem("a key has no value; put a value that holds a comma in quotes");
            }
            throw value.problem(
                known.contains(shown)
                    ? "'" + shown + "' needs a colon and a blank after it"
                    : "unknown key '"
                        + shown
                        + "'; the nearest known key is '"
                        + Names.nearest(shown, known).orElseThrow()
                        + "'");
          }
        });
    return this;
  }

  Optional<String> text() {
    if (node == null) {
      return Optional.empty();
    }
    if (!(node instanceof ScalarNode scalar)) {
      throw problem(name + " must be a single value");
    }
    return Optional.of(
        VARIABLE
            .matcher(scalar.getValue())
            .replaceAll(found ->
                Matcher.quoteReplacement(
                    found.group(1) == null ? "${" : variable(found.group(1)))));
  }

  String string() {
    return text().filter(text -> !text.isBlank()).orElseThrow(() -> problem(name + " is empty"));
  }

  <T> Optional<T> as(Function<String, T> parse) {
    Optional<String> text = text();
    return within(() -> text.map(parse));
  }

  /** Gives a fault in the work this place's line. */
  <T> T within(Supplier<T> work) {
    try {
      return work.get();
    } catch (Problem e) {
      throw problem(e.getMessage());
    }
  }

  /** A mapping of names to values. */
  <T> Map<String, T> each(Function<String, T> parse) {
    Map<String, T> values = new LinkedHashMap<>();
    entries()
        .forEach((key, value) ->
            values.put(
                key,
                value.as(parse).orElseThrow(() -> value.problem("'" + key + "' needs a value"))));
    return values;
  }

  Optional<Integer> integer(int min, int max) {
    return as(text -> {
      if (!text.matches("-?\\d{1,9}")
          || Integer.parseInt(text) < min
          || Integer.parseInt(text) > max) {
        throw new Problem(name + " must be a whole number from " + min + " to " + max);
      }
      return Integer.parseInt(text);
    });
  }

  Optional<Boolean> flag() {
    return as(text -> {
      if (!text.matches("true|false")) {
        throw new Problem(name + " must be true or false");
      }
      return Boolean.parseBoolean(text);
    });
  }

  /** Of a list, or of a single value that stands for a list of one. */
  List<Yaml> items() {
    if (node instanceof SequenceNode list) {
      return list.getValue().stream()
          .map(item ->
              new Yaml(origin, "an item of " + name, item.getStartMark().getLine() + 1, item))
          .toList();
    }
    return present() ? List.of(this) : List.of();
  }

  List<String> strings() {
    return items().stream().map(Yaml::string).toList();
  }

  /** These of its entries, with or without their variables' values put in. */
  Setting.Entries settings(Collection<String> keys, boolean resolved) {
    Map<String, Setting> copy = new LinkedHashMap<>();
    keys.stream()
        .filter(key -> get(key).present())
        .forEach(key -> copy.put(key, get(key).setting(resolved)));
    return new Setting.Entries(copy);
  }

  private Setting setting(boolean resolved) {
    if (node instanceof ScalarNode scalar) {
      return resolved ? Setting.of(text().orElseThrow()) : new Setting.Text(scalar.getValue());
    }
    return node instanceof SequenceNode
        ? new Setting.Items(items().stream().map(item -> item.setting(resolved)).toList())
        : settings(entries().keySet(), resolved);
  }

  private String variable(String variable) {
    String value = origin.environment().apply(variable);
    if (value == null) {
      throw problem("the environment variable " + variable + " is not set");
    }
    return value;
  }
}
