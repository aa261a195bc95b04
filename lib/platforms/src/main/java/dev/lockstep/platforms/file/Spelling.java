package dev.lockstep.platforms.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Names;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Kind;
import dev.lockstep.platforms.row.CellWriter;
import java.util.Base64;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the text of a file's fields as values of the types that their columns were given. */
final class Spelling {
  private static final Pattern UUID_PARTS =
      Pattern.compile(
          "\\{?([0-9a-f]{8})-?([0-9a-f]{4})-?([0-9a-f]{4})-?([0-9a-f]{4})-?([0-9a-f]{12})}?");

  private final NumberSpelling numbers;
  private final TimeSpelling times;
  private final FileOptions.@Nullable Binary binary;

  Spelling(FileOptions options, NumberSpelling numbers) {
    this.numbers = numbers;
    times = new TimeSpelling(options.dates(), options.zone());
    binary = options.binary();
  }

  /** For what a program wrote, whose numbers have a point: JSON's literals, and folders' names. */
  static Spelling standard(FileOptions options) {
    return new Spelling(options, new NumberSpelling('.', true));
  }

  /** Whether any text may be a value of the column, even none. */
  static boolean takesAnyText(Column column) {
    return switch (column.family()) {
      case TEXT, CHAR, BINARY, OTHER, JSON -> true;
      default -> false;
    };
  }

  /** Notes what a field shows of the file's conventions. */
  void learn(Column column, String text) {
    Kind kind = Kind.of(column.family());
    if (kind.numeric()) {
      numbers.learn(text.strip());
    } else if (kind.temporal()) {
      times.learn(text.strip());
    }
  }

  /** Throws {@link BadValue} rather than guess. */
  void write(Column column, String text, CellWriter cell) {
    switch (column.family()) {
      case EXACT, SINGLE, DOUBLE -> numbers.write(column, text.strip(), cell);
      case DATE, TIMESTAMP, INSTANT, TIME -> times.write(column, text.strip(), cell);
      case UUID -> cell.text(uuid(text.strip()));
      case BINARY -> {
        byte[] bytes = bytes(text);
        cell.text(bytes, 0, bytes.length);
      }
      case JSON -> {
        if (column.type().endsWith("]") && text.startsWith("{")) {
          throw new BadValue(text, "is no JSON array; export arrays as JSON, as in [1,2]");
        }
        cell.text(text);
      }
      default -> cell.text(text);
    }
  }

  private static String uuid(String text) {
    Matcher parts = UUID_PARTS.matcher(Names.fold(text));
    if (!parts.matches()) {
      throw BadValue.isNo("UUID", text);
    }
    return parts.replaceFirst("$1-$2-$3-$4-$5");
  }

  private byte[] bytes(String text) {
    boolean marked = text.startsWith("\\x") || text.startsWith("0x");
    if (binary == null && !marked && !text.isEmpty()) {
      throw new BadValue(
          text,
          "may spell bytes in several ways; "
              + FileOptions.advice("binary=hex", "binary=base64", "binary=text"));
    }
    FileOptions.Binary form = requireNonNullElse(binary, FileOptions.Binary.HEX);
    try {
      return switch (form) {
        case HEX -> HexFormat.of().parseHex(text.substring(marked ? 2 : 0));
        case BASE64 -> Base64.getDecoder().decode(text);
        case TEXT -> text.getBytes(UTF_8);
      };
    } catch (IllegalArgumentException e) {
      throw BadValue.isNo(Names.fold(form.name()), text);
    }
  }
}
