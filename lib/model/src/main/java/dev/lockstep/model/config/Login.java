package dev.lockstep.model.config;

import static java.util.Objects.requireNonNullElse;

import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JDBC URL and its credentials. */
public record Login(String url, @Nullable String user, @Nullable String password) {
  private static final Pattern BEFORE_HOST = Pattern.compile("//[^/:@?]*:([^?]*)@");

  /** What is known to hold no secret: a plain name, a file, or a scheme, hosts and a path. */
  private static final Pattern ADDRESS =
      Pattern.compile(
          "[\\p{L}\\p{N}_.-]+$|[./][^:@=]*$|jdbc:teradata://[\\w.-]++(?=/)|(?:jdbc:postgresql:(?:///)?\\w+"
              + "|[a-z:]+://(?:(?:[\\w.-]++|\\[[\\p{XDigit}:]+])(?::\\d++)?,?){1,100}(?:/[^?;&@=\\s]*)?)"
              + "(?=$|[?;&\\s])");

  private static final Pattern SCHEME = Pattern.compile("jdbc:[a-z\\d]+:|[a-z]+://");
  private static final Pattern SECRET_IN_URL =
      Pattern.compile("(?i)(?:password|pwd|token|secret)=([^&]+)|" + BEFORE_HOST);

  /** Teradata parts its parameters with commas, and takes a value in quotes. */
  private static final Pattern SECRET_AMONG_COMMAS =
      Pattern.compile(
          "(?is)(?:password|logdata)\\s*=\\s*('(?:[^']|'')*+'|.*?(?=,\\s*\\w+\\s*=|$))");

  /** Whether the URL has "user:password@", which no JDBC driver takes. */
  public boolean standsBeforeHost() {
    return url.matches("(?s)[^/]*//[^/=]*@.*")
        || BEFORE_HOST.matcher(url.replaceFirst("(?s)\\?.*", "")).find();
  }

  /** The text without this login's secrets. Drivers quote the URL in their errors. */
  public String scrub(String text) {
    String clean = text.replace(url, address());
    Matcher secrets = SECRET_IN_URL.matcher(url);
    while (secrets.find()) {
      clean = hide(clean, requireNonNullElse(secrets.group(1), secrets.group(2)));
    }
    Matcher amongCommas = SECRET_AMONG_COMMAS.matcher(url.startsWith("jdbc:teradata:") ? url : "");
    while (amongCommas.find()) {
      // The driver quotes the piece of a secret that it takes for a parameter's name.
      for (String piece : amongCommas.group(1).split("[,\\s'=]|@@", -1)) {
        clean = hide(clean, piece);
      }
    }
    return password == null ? clean : hide(clean, password);
  }

  /** The URL without its parameters; of one in an unknown form, only the scheme. */
  public String address() {
    Matcher address = ADDRESS.matcher(url);
    if (!standsBeforeHost() && address.lookingAt()) {
      return address.group();
    }
    Matcher scheme = SCHEME.matcher(url);
    return (scheme.lookingAt() ? scheme.group() : "") + "…";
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
