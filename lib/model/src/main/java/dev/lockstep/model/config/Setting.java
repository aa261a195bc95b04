package dev.lockstep.model.config;

import static java.util.stream.Collectors.joining;

import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** A part of a config, free of its place in a file, to be compared or written. */
public sealed interface Setting {
  /** A value as it is written, and so perhaps with a variable. */
  record Text(String written) implements Setting {
    private static final Pattern NUMBER = Pattern.compile("0|-?[1-9]\\d*");
    private static final Pattern UNSEEN = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}]");

    private Node node() {
      Tag tag =
          NUMBER.matcher(written).matches()
              ? Tag.INT
              : written.equals("true") || written.equals("false") ? Tag.BOOL : Tag.STR;
      ScalarStyle style =
          UNSEEN.matcher(written).find() ? ScalarStyle.DOUBLE_QUOTED : ScalarStyle.PLAIN;
      return new ScalarNode(tag, written, null, null, style);
    }
  }

  record Items(List<Setting> items) implements Setting {}

  record Entries(Map<String, Setting> entries) implements Setting {
    public Entries() {
      this(new LinkedHashMap<>());
    }

    public Entries with(String key, Setting value) {
      var more = new LinkedHashMap<>(entries);
      more.put(key, value);
      return new Entries(more);
    }

    /** As a whole document. */
    public String yaml() {
      return entries.entrySet().stream()
          .map(it -> it.getValue().yaml(it.getKey(), 0))
          .collect(joining());
    }

    /** None for a key that is absent, or that holds no mapping. */
    public Entries under(String key) {
      return entries.get(key) instanceof Entries inner ? inner : new Entries();
    }
  }

  /** A value that reads back as this very text. */
  static Setting of(String text) {
    return new Text(literal(text));
  }

  static Setting of(List<String> texts) {
    return new Items(texts.stream().map(Setting::of).toList());
  }

  static String literal(String text) {
    return text.replace("${", "$${");
  }

  /** As an entry of a YAML mapping. So many levels have a line for each key, and the rest none. */
  default String yaml(String key, int levels) {
    var options = new DumperOptions();
    options.setSplitLines(false);
    options.setWidth(Integer.MAX_VALUE);
    var out = new StringWriter();
    new org.yaml.snakeyaml.Yaml(options)
        .serialize(node(new Entries().with(key, this), levels + 1), out);
    return out.toString();
  }

  private static Node node(Setting setting, int levels) {
    return switch (setting) {
      case Text text -> text.node();
      case Items(List<Setting> items) ->
          new SequenceNode(
              Tag.SEQ, items.stream().map(item -> node(item, 0)).toList(), FlowStyle.FLOW);
      case Entries(Map<String, Setting> entries) ->
          new MappingNode(
              Tag.MAP,
              entries.entrySet().stream()
                  .map(it ->
                      new NodeTuple(new Text(it.getKey()).node(), node(it.getValue(), levels - 1)))
                  .toList(),
              levels > 0 ? FlowStyle.BLOCK : FlowStyle.FLOW);
    };
  }
}
