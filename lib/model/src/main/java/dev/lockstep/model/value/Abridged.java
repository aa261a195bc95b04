package dev.lockstep.model.value;

import dev.lockstep.model.Ids;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What is known of a value that {@link Cells#abridge} has shortened. */
public record Abridged(String head, int bytes) {
  private static final Pattern MIDDLE =
      Pattern.compile("…\\[(\\d{3,9}) bytes, SHA-256 [0-9a-f]{16}]…");

  public static Optional<Abridged> of(Value value) {
    if (!(value instanceof Value.Text text) || text.text().indexOf('…') < 0) {
      return Optional.empty();
    }
    Matcher middle = MIDDLE.matcher(text.text());
    return middle.find()
        ? Optional.of(
            new Abridged(
                text.text().substring(0, middle.start()), Integer.parseInt(middle.group(1))))
        : Optional.empty();
  }

  static String middle(byte[] bytes, int start, int length) {
    MessageDigest digest = Ids.digest("SHA-256");
    digest.update(bytes, start, length);
    return "…["
        + length
        + " bytes, SHA-256 "
        + HexFormat.of().formatHex(digest.digest(), 0, 8)
        + "]…";
  }
}
