package dev.lockstep.cli.init;

import dev.lockstep.compare.onboard.Entry;
import dev.lockstep.model.Both;
import dev.lockstep.model.Names;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.CheckPattern;
import dev.lockstep.model.config.CheckSet;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.config.Setting;
import dev.lockstep.model.plan.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a new config starts from: an earlier one if there is one, and the two platforms. */
public final class Base {
  private final Both<Set<String>> checked;
  private final List<CheckPattern> patterns;
  private final List<String> variables = new ArrayList<>();
  private Setting.Entries settings;

  public Base(Optional<Config> earlier, Both<PlatformConfig> platforms) {
    settings = earlier.map(Config::settings).orElseGet(Setting.Entries::new);
    Stream.of(Side.values()).map(platforms::get).forEach(this::addIfNew);
    Both<String> names = platforms.map(PlatformConfig::name);
    Optional<CheckSet> set = earlier.map(Config::checkSet);
    checked =
        Both.of(side ->
            set.stream()
                .flatMap(it -> it.checks().stream())
                .filter(check -> isBetween(check, names))
                .map(check -> Names.fold(check.tables().get(side).table()))
                .collect(Collectors.toSet()));
    patterns =
        set.stream()
            .flatMap(it -> it.patterns().stream())
            .filter(it -> isBetween(it.like(), names))
            .toList();
  }

  public Setting.Entries settings() {
    return settings;
  }

  /** Those that stand for the secrets of a URL. */
  public List<String> variables() {
    return variables;
  }

  /** Whether a check or a pattern between the two platforms has the table. */
  public boolean checks(Side side, Entry table) {
    List<TableName> names = List.of(table.name(), table.description().table());
    return names.stream()
        .anyMatch(name ->
            checked.get(side).contains(Names.fold(name.text()))
                || patterns.stream()
                    .map(CheckPattern::rule)
                    .flatMap(rule ->
                        rule.stem(side, name.name()).map(stem -> rule.table(side, stem)).stream())
                    .anyMatch(it -> it.text().equalsIgnoreCase(name.text())));
  }

  private void addIfNew(PlatformConfig platform) {
    Setting.Entries platforms = settings.under("platforms");
    if (!platforms.entries().containsKey(platform.name())) {
      String variable = platform.name().toUpperCase(Locale.ROOT).replace('-', '_') + "_PASSWORD";
      Setting url =
          platform
              .login()
              .withVariables(() -> {
                variables.add(
                    variables.contains(variable)
                        ? variable + "_" + (variables.size() + 1)
                        : variable);
                return variables.getLast();
              });
      var entry = new Setting.Entries().with("url", url);
      if (platform.streaming() != null) {
        entry = entry.with("streaming", Setting.of(Names.fold(platform.streaming().name())));
      }
      settings = settings.with("platforms", platforms.with(platform.name(), entry));
    }
  }

  private static boolean isBetween(Check check, Both<String> platforms) {
    return check.tables().map(Check.TableRef::platform).equals(platforms);
  }
}
