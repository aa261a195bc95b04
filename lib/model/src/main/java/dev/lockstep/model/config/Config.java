package dev.lockstep.model.config;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The config file. Its structure is checked when it is loaded, but {@code ${VARIABLES}} are
 * resolved only in the part that a process asks for, so only collectors need the platforms'
 * passwords.
 */
public final class Config {
  public static final String DEFAULT_FILE = "lockstep.yaml";
  public static final String LOOPBACK = "127.0.0.1";
  public static final int DEFAULT_PORT = 8080;
  public static final int DEFAULT_KAFKA_PORT = 9092;

  private static final Pattern PLATFORM_NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,99}");

  private final Yaml root;
  private final Map<String, Yaml> platforms;

  private Config(Yaml root) {
    this.root = root.allow("platforms", "checks", "kafka", "state", "mask_key");
    platforms = root.get("platforms").entries();
    platforms.forEach(
        (name, platform) -> {
          checkPlatformName(name, platform);
          platform
              .allow(
                  Stream.concat(ColumnRules.KEYS.stream(), Masking.KEYS.stream()).toList(),
                  "url",
                  "user",
                  "password",
                  "keytab",
                  "zone",
                  "concurrency",
                  "streaming",
                  "charset")
              .require("url");
        });
    root.get("kafka").allow("bootstrap");
    root.get("state").allow("url", "user", "password");
    root.get("checks").entries().values().forEach(CheckReader::checkKeys);
  }

  public static Config load(Path file) {
    return new Config(Yaml.load(file, System::getenv));
  }

  /** The named file, or else the default one if it exists. */
  public static Optional<Config> loadIfAny(@Nullable Path file) {
    return Optional.ofNullable(file)
        .or(() -> Optional.of(Path.of(DEFAULT_FILE)).filter(Files::exists))
        .map(Config::load);
  }

  public static Config parse(String text, Map<String, String> environment) {
    return new Config(Yaml.parse(DEFAULT_FILE, text, environment::get));
  }

  public Set<String> platformNames() {
    return platforms.keySet();
  }

  public PlatformConfig platform(String name) {
    Yaml platform = platforms.get(name);
    if (platforms.isEmpty()) {
      throw root.problem("the config lists no platforms");
    }
    if (platform == null) {
      throw new Problem(
          "the config has no platform '" + name + "'" + Names.hint(name, platformNames()));
    }
    return new PlatformConfig(
        name,
        login(platform),
        platform.get("keytab").as(Path::of).orElse(null),
        platform.get("zone").as(Config::zone).orElse(ZoneOffset.UTC),
        platform.get("concurrency").integer(1, 1000).orElse(PlatformConfig.DEFAULT_CONCURRENCY),
        platform.get("streaming").as(Streaming::parse).orElse(null),
        platform.get("charset").as(Rules::charset).orElse(null),
        ColumnRules.read(platform),
        Masking.read(platform, root.get("mask_key")));
  }

  public List<Check> checks() {
    List<Check> checks = new ArrayList<>();
    root.get("checks")
        .entries()
        .forEach((name, check) -> checks.add(CheckReader.read(name, check, this::platformOf)));
    return checks;
  }

  /** The Kafka bootstrap servers, if the config names its own. */
  public Optional<String> kafka() {
    Yaml kafka = root.get("kafka");
    return kafka.present() ? Optional.of(kafka.require("bootstrap").string()) : Optional.empty();
  }

  /** The PostgreSQL database for the services' state, if the config names its own. */
  public Optional<Login> state() {
    Yaml state = root.get("state");
    if (!state.present()) {
      return Optional.empty();
    }
    Login login = login(state);
    if (!login.url().startsWith("jdbc:postgresql://")) {
      throw state.get("url").problem("the state URL must start with jdbc:postgresql://");
    }
    return Optional.of(login);
  }

  /** A coordinator's file may leave the platforms out; where they are listed, a typo is caught. */
  private String platformOf(Yaml node) {
    String name = node.string();
    checkPlatformName(name, node);
    if (!platforms.isEmpty() && !platforms.containsKey(name)) {
      throw node.problem("there is no platform '" + name + "'" + Names.hint(name, platformNames()));
    }
    return name;
  }

  private static void checkPlatformName(String name, Yaml node) {
    if (!PLATFORM_NAME.matcher(name).matches()) {
      throw node.problem(
          "the platform name '"
              + name
              + "' goes into topic names, so it may hold only ASCII letters, digits, - and _");
    }
  }

  private static Login login(Yaml node) {
    return new Login(
        node.require("url").string(),
        node.get("user").text().orElse(null),
        node.get("password").text().orElse(null));
  }

  private static ZoneId zone(String name) {
    try {
      return ZoneId.of(name).normalized();
    } catch (DateTimeException e) {
      throw new Problem(
          "there is no time zone '" + name + "': write it like Asia/Shanghai or +08:00");
    }
  }
}
