package dev.lockstep.platforms.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** A path to a file or a folder, and what its query says of the files: {@code t.csv?decimal=,}. */
public record FileUrl(Path path, String query) {
  /** A scheme, or what may be a login, which no message may repeat. */
  private static final Pattern REMOTE = Pattern.compile("(?s)[A-Za-z][\\w+.-]*:.*|.*@.*");

  public static boolean isPath(String url) {
    String path = withoutQuery(url);
    return !path.isEmpty() && (!REMOTE.matcher(path).matches() || new File(path).exists());
  }

  public static String withoutQuery(String url) {
    int query = url.indexOf('?');
    return query < 0 ? url : url.substring(0, query);
  }

  static FileUrl of(String url) {
    String path = withoutQuery(url);
    return new FileUrl(Path.of(path), url.substring(Math.min(url.length(), path.length() + 1)));
  }

  /** Reads percent escapes. A plus sign stays one. */
  static String decode(String text) {
    return URLDecoder.decode(
        text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }
}
