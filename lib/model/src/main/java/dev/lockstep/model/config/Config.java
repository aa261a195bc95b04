package dev.lockstep.model.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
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
  public static final int DEFAULT_COORDINATOR_PORT = 8081;
  public static final int DEFAULT_KAFKA_PORT = 9092;

  private static final Pattern PLATFORM_NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,99}");

  private final Yaml root;
  private final Map<String, Yaml> platforms;
  private @Nullable CheckSet checkSet;

  Config(Yaml root) {
    this.root =
        root.allow(
            CheckSet.SECTIONS,
            "platforms",
            "kafka",
            "state",
            "coordinator",
            "mask_key",
            "api_token",
            "openlineage");
    platforms = root.get("platforms").entries();
    platforms.forEach((name, platform) -> {
      checkPlatformName(name, platform);
      platform
          .allow(
              Stream.of(ColumnRules.KEYS, Masking.KEYS, Limits.KEYS).flatMap(List::stream).toList(),
              "url",
              "user",
              "password",
              "keytab",
              "streaming",
              "charset")
          .require("url");
    });
    root.get("kafka").allow("bootstrap");
    root.get("coordinator").allow("url");
    root.get("tiers")
        .entries()
        .keySet()
        .forEach(tier -> root.get("tiers").require(tier).allow(Terms.KEYS));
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
    return new Config(Yaml.parse(DEFAULT_FILE, text.getBytes(UTF_8), environment::get));
  }

  public static boolean isPlatformName(String name) {
    return PLATFORM_NAME.matcher(name).matches();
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
        Limits.read(platform),
        platform.get("streaming").as(Streaming::parse).orElse(null),
        platform.get("charset").as(Rules::charset).orElse(null),
        ColumnRules.read(platform),
        Masking.read(platform, root.get("mask_key")));
  }

  public CheckSet checkSet() {
    if (checkSet == null) {
      checkSet = new CheckSet(root, this::platformOf);
    }
    return checkSet;
  }

  /** Those of one pair of tables each. */
  public List<Check> checks() {
    return checkSet().checks();
  }

  /** All of it as it is written, with no variable resolved. */
  public Setting.Entries settings() {
    return root.settings(root.entries().keySet(), false);
  }

  /** Where report-service finds the coordinator, if the config says. */
  public Optional<URI> coordinator() {
    Yaml coordinator = root.get("coordinator");
    return coordinator.present() ? coordinator.require("url").as(Config::http) : Optional.empty();
  }

  /** Which platform each OpenLineage dataset is on. */
  public List<Namespace> namespaces() {
    return root.get("openlineage").entries().entrySet().stream()
        .map(it -> Namespace.read(it.getKey(), it.getValue()))
        .toList();
  }

  /** What a caller must show to read the checks in force, or to change or start anything. */
  public Optional<String> apiToken() {
    return root.get("api_token")
        .as(token -> {
          if (!token.matches("\\p{Graph}{32,}")) {
            throw new Problem(
                "api_token must have 32 ASCII characters or more and no blank, as from: openssl"
                    + " rand -hex 32");
          }
          return token;
        });
  }

  public static URI local(int port) {
    return URI.create("http://" + LOOPBACK + ":" + port);
  }

  /** The address of a service. */
  public static URI http(String url) {
    try {
      var uri = new URI(url);
      if (uri.getHost() != null && String.valueOf(uri.getScheme()).matches("https?")) {
        return uri;
      }
    } catch (URISyntaxException e) {
      // Its message would quote the text, which may hold a password.
    }
    throw new Problem("write a service's address like http://127.0.0.1:8080");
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
    if (!isPlatformName(name)) {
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

  static ZoneId zone(String name) {
    try {
      return ZoneId.of(name).normalized();
    } catch (DateTimeException e) {
      throw new Problem(
          "there is no time zone '" + name + "': write it like Asia/Shanghai or +08:00");
    }
  }
}
