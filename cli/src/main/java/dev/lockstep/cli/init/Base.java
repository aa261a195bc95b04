package dev.lockstep.cli.init;

import dev.lockstep.model.Both;
import dev.lockstep.model.Names;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.config.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** What a new config starts from: an earlier one if there is one, and the two platforms. */
public final class Base {

  private final List<String> variables = new ArrayList<>();
  private Setting.Entries settings;

  public Base(Optional<Config> earlier, Both<PlatformConfig> platforms) {
    settings = earlier.map(Config::settings).orElseGet(Setting.Entries::new);
    Stream.of(Side.values()).map(platforms::get).forEach(this::addIfNew);
  }

  public Setting.Entries settings() {
    return settings;
  }

  /** Those that stand for the secrets of a URL. */
  public List<String> variables() {
    return variables;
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
}
