package dev.lockstep.model.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.message.Revision;
import dev.lockstep.model.profile.ProfileSpec;
import dev.lockstep.model.time.Schedule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The part of a config that says what is checked, with its variables' values put in. */
public final class CheckSet {
  static final List<String> SECTIONS = List.of("calendars", "tiers", "checks", "profiles");

  private final List<Check> checks = new ArrayList<>();
  private final List<CheckPattern> patterns = new ArrayList<>();
  private final List<ProfileSpec> profiles = new ArrayList<>();
  private final Map<ProfileSpec, Schedule> profileSchedules = new LinkedHashMap<>();
  private final Setting.Entries settings;

  CheckSet(Yaml root, Function<Yaml, String> platform) {
    var timing = new Timing(root.get("calendars"));
    Map<String, CheckReader.Tier> tiers = new HashMap<>();
    root.get("tiers")
        .entries()
        .forEach((name, tier) -> tiers.put(name, CheckReader.Tier.USUAL.unless(tier, timing)));
    root.get("profiles")
        .entries()
        .forEach((name, entry) -> {
          profiles.add(ProfileReader.read(name, entry, platform));
          timing
              .schedule(entry.get("schedule"))
              .ifPresent(it -> profileSchedules.put(profiles.getLast(), it));
        });
    Map<String, Yaml> entries = root.get("checks").entries();
    entries.forEach((name, entry) -> {
      Check check = CheckReader.read(name, entry, tiers, timing, platform);
      CheckReader.pattern(check, entry).ifPresentOrElse(patterns::add, () -> checks.add(check));
    });
    Set<String> many = patterns.stream().map(it -> it.like().name()).collect(Collectors.toSet());
    entries.forEach((name, entry) -> {
      int end = name.indexOf(CheckPattern.SEPARATOR);
      if (end >= 0 && (many.contains(name) || many.contains(name.substring(0, end)))) {
        throw entry.problem(
            "a pattern's checks are named as pattern/table, so '" + name + "' needs another name");
      }
    });
    settings = root.settings(SECTIONS, true);
  }

  /** From a text that another process wrote, and so with no variable to resolve. */
  public static CheckSet parse(byte[] text) {
    Yaml root = Yaml.parse("the checks", text, variable -> null).allow(SECTIONS);
    root.require("checks");
    return new Config(root).checkSet();
  }

  /** Those of one pair of tables each. */
  public List<Check> checks() {
    return checks;
  }

  public List<CheckPattern> patterns() {
    return patterns;
  }

  /** One of its own, or of a pattern. */
  public Check named(String name) {
    return checks.stream()
        .filter(it -> it.name().equals(name))
        .findFirst()
        .or(() ->
            patterns.stream()
                .filter(it -> name.startsWith(it.like().name() + CheckPattern.SEPARATOR))
                .map(it -> it.check(name.substring(it.like().name().length() + 1)))
                .findFirst())
        .orElseThrow(() ->
            new Problem(
                "there is no check '"
                    + name
                    + "'"
                    + Names.hint(name, checks.stream().map(Check::name).toList())));
  }

  public List<ProfileSpec> profiles() {
    return profiles;
  }

  public Map<ProfileSpec, Schedule> profileSchedules() {
    return profileSchedules;
  }

  public int size() {
    return checks.size() + patterns.size() + profiles.size();
  }

  public Set<String> platforms() {
    return Stream.concat(
            Stream.concat(checks.stream(), patterns.stream().map(CheckPattern::like))
                .flatMap(check -> Stream.of(check.tables().source(), check.tables().target()))
                .map(Check.TableRef::platform),
            profiles.stream().map(ProfileSpec::platform))
        .collect(Collectors.toSet());
  }

  public Setting.Entries settings() {
    return settings;
  }

  /** The text from which {@link #parse} gives the same. */
  public String yaml() {
    return yaml(settings);
  }

  /** These, with each check or tier that differs between the other two as the later has it. */
  public CheckSet withChanges(CheckSet before, CheckSet after) {
    var merged = new Setting.Entries();
    for (String section : SECTIONS) {
      Map<String, Setting> later = after.settings.under(section).entries();
      Map<String, Setting> entries = new LinkedHashMap<>();
      for (String name : keys(after.settings.under(section), settings.under(section))) {
        boolean changed =
            !Objects.equals(before.settings.under(section).entries().get(name), later.get(name));
        Optional.ofNullable((changed ? later : settings.under(section).entries()).get(name))
            .ifPresent(entry -> entries.put(name, entry));
      }
      merged = merged.with(section, new Setting.Entries(entries));
    }
    return parse(yaml(merged).getBytes(UTF_8));
  }

  private static String yaml(Setting.Entries settings) {
    return SECTIONS.stream()
        .filter(section -> section.equals("checks") || !settings.under(section).entries().isEmpty())
        .map(section -> settings.under(section).yaml(section, section.equals("tiers") ? 1 : 2))
        .collect(joining());
  }

  public List<Revision.Change> changesFrom(CheckSet old) {
    List<Revision.Change> changes = new ArrayList<>();
    for (String section : SECTIONS) {
      Setting.Entries before = old.settings.under(section);
      Setting.Entries after = settings.under(section);
      for (String name : keys(before, after)) {
        Revision.Kind kind =
            !before.entries().containsKey(name)
                ? Revision.Kind.ADDED
                : after.entries().containsKey(name) ? Revision.Kind.CHANGED : Revision.Kind.REMOVED;
        if (kind != Revision.Kind.CHANGED) {
          changes.add(new Revision.Change(kind, section, name, List.of(), List.of()));
        } else if (!before.under(name).equals(after.under(name))) {
          changes.add(
              new Revision.Change(
                  kind,
                  section,
                  name,
                  linesBeyond(before.under(name), after.under(name)),
                  linesBeyond(after.under(name), before.under(name))));
        }
      }
    }
    List<String> order = new ArrayList<>(patternNames());
    List<String> oldOrder = new ArrayList<>(old.patternNames());
    order.retainAll(oldOrder);
    oldOrder.retainAll(order);
    if (!order.equals(oldOrder)) {
      changes.add(
          new Revision.Change(
              Revision.Kind.CHANGED,
              "checks",
              "the order of the patterns",
              List.of(String.join(", ", oldOrder)),
              List.of(String.join(", ", order))));
    }
    return changes;
  }

  private List<String> patternNames() {
    return patterns.stream().map(pattern -> pattern.like().name()).toList();
  }

  private static Set<String> keys(Setting.Entries some, Setting.Entries others) {
    Set<String> keys = new LinkedHashSet<>(some.entries().keySet());
    keys.addAll(others.entries().keySet());
    return keys;
  }

  private static List<String> linesBeyond(Setting.Entries these, Setting.Entries others) {
    return these.entries().entrySet().stream()
        .filter(it -> !it.getValue().equals(others.entries().get(it.getKey())))
        .map(it -> it.getValue().yaml(it.getKey(), 0).strip())
        .toList();
  }
}
