package dev.lockstep.model.config;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A JDBC URL and its credentials. */
public record Login(String url, @Nullable String user, @Nullable String password) {
  private static final Pattern BEFORE_HOST = Pattern.compile("//[^/:@?]*:([^?]*)@");

  private static final String HOSTS =
      "(?:(?:[\\w.\\\\-]++|\\[[\\p{XDigit}:]+])(?::\\d++)?,?){1,100}";

  /**
   * Where parameters begin: after a ? or a semicolon; Teradata's after a slash, Db2's after a
   * colon.
   */
  private static final String END = "(?=$|[?;&\\s]|[/:]\\w+\\s*=)";

  /** What is known to hold no secret: a plain name, a file, or a scheme, hosts and a path. */
  private static final Pattern ADDRESS =
      Pattern.compile(
          "[^:@=]+$|[^:@=]*/[^:@;&]*$|jdbc:(?:duckdb|sqlite|h2):(?!\\w+://)[^?;@]*+(?!@)"
              + "|(?:jdbc:postgresql:(?:///)?\\w+|[a-z\\d:]+://"
              + HOSTS
              + "(?:/[^?;&@=\\s]*)?)"
              + END);

  /** Parameters that follow whole hosts, in which an @ is part of a value. */
  private static final Pattern PARAMETERS =
      Pattern.compile("(?s)(^[^/]*//" + HOSTS + ")(?:/[^?;@=]*)?[;/:]\\w+\\s*=.*");

  /** Oracle's form: the login, which may be in quotes, and then where the server is. */
  private static final Pattern ORACLE =
      Pattern.compile("(?s)(jdbc:oracle:\\w+:)(?:[^/@]*/(.*))?(@[^@]*)");

  private static final Pattern SCHEME = Pattern.compile("jdbc:[a-z\\d]+:|[a-z]+://");

  /** A value is in braces or quotes, or lasts until the next parameter. */
  private static final Pattern SECRET_PARAMETER =
      Pattern.compile(
          "(?is)(?:password|pwd|passphrase|token|secret|credentials|logdata)\\w*\\s*=\\s*"
              + "(\\{(?:[^}]|}})*+}|'(?:[^']|'')*+'|.*?(?=[&;,]\\s*[\\w.]+\\s*=|$))");

  /** Whether the URL has "user:password@", which no JDBC driver takes. */
  public boolean standsBeforeHost() {
    String front = PARAMETERS.matcher(url).replaceFirst("$1");
    return front.matches("(?s)[^/@]*//[^/=]*@.*")
        || BEFORE_HOST.matcher(front.replaceFirst("(?s)\\?.*", "")).find();
  }

  /** The text without this login's secrets. Drivers quote the URL in their errors. */
  public String scrub(String text) {
    String clean = text.replace(url, address());
    for (String secret : secretsInUrl()) {
      clean = hide(clean, secret);
      // A driver that cuts a secret at a separator quotes the piece that it cannot make out.
      for (String piece : secret.split("[,;&?#@='\"{}\\s]", -1)) {
        clean = hide(clean, piece);
      }
    }
    return password == null ? clean : hide(clean, password);
  }

  /** The URL without its parameters; of one in an unknown form, only the scheme. */
  public String address() {
    Matcher oracle = ORACLE.matcher(url);
    if (oracle.matches() && !url.contains("=") && oracle.group(3).matches("@[\\w.:/-]+")) {
      return oracle.group(1) + oracle.group(3);
    }
    Matcher address = ADDRESS.matcher(url);
    if (!standsBeforeHost()
        && address.lookingAt()
        && !SECRET_PARAMETER.matcher(address.group()).find()) {
      return address.group();
    }
    Matcher scheme = SCHEME.matcher(url);
    return (scheme.lookingAt() ? scheme.group() : "") + "…";
  }

  private List<String> secretsInUrl() {
    return Stream.of(
            SECRET_PARAMETER.matcher(url).results().map(found -> found.group(1)),
            BEFORE_HOST
                .matcher(PARAMETERS.matcher(url).replaceFirst("$1"))
                .results()
                .map(found -> found.group(1)),
            ORACLE.matcher(url).results().map(found -> requireNonNullElse(found.group(2), "")))
        .flatMap(secrets -> secrets)
        .toList();
  }

  /** The URL as a config should hold it, with a variable from this name in place of each secret. */
  public Setting withVariables(Supplier<String> name) {
    var written = new StringBuilder();
    int end = 0;
    for (MatchResult secret :
        Stream.concat(ORACLE.matcher(url).results(), SECRET_PARAMETER.matcher(url).results())
            .toList()) {
      // Oracle's has what follows the secret in a last group.
      int group = Math.max(1, secret.groupCount() - 1);
      if (secret.start(group) >= end && secret.end(group) > secret.start(group)) {
        written.append(Setting.literal(url.substring(end, secret.start(group))));
        written.append("${").append(name.get()).append('}');
        end = secret.end(group);
      }
    }
    return new Setting.Text(written + Setting.literal(url.substring(end)));
  }

  /** Whether two URLs differ only in who logs in. */
  public boolean reachesTheSameAs(Login other) {
    return withoutUser().equals(other.withoutUser());
  }

  private String withoutUser() {
    return SECRET_PARAMETER
        .matcher(url)
        .replaceAll("")
        .replaceAll("(?i)user(name)?\\s*=[^&;,]*", "")
        .replaceAll("[?&;,]+", "&")
        .replaceFirst("&$", "");
  }

  public Properties properties() {
    var properties = new Properties();
    if (user != null) {
      properties.setProperty("user", user);
    }
    if (password != null) {
      properties.setProperty("password", password);
    }
    return properties;
  }

  @Override
  public String toString() {
    return address();
  }

  /** Whole words only: stars inside other words would spell out a short password. */
  private static String hide(String text, String secret) {
    return secret.isEmpty()
        ? text
        : text.replaceAll("(?<!\\p{Alnum})" + Pattern.quote(secret) + "(?!\\p{Alnum})", "***");
  }
}
