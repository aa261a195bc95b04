package dev.lockstep.platforms.file;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Names;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.row.CellWriter;
import java.math.BigDecimal;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberInput;

/** How one file writes numbers. Its decimal mark is stated, or shown by a number that needs it. */
final class NumberSpelling {
  private static final char UNKNOWN = '\0';
  private static final int DIGITS_IN_A_LONG = 18;
  private static final Pattern WITH_POINT = pattern("\\.", ",");
  private static final Pattern WITH_COMMA = pattern(",", "\\.");
  private static final Pattern NEGATIVE = Pattern.compile("[-\u2212](.+)|(.+)-|\\((.+)\\)");
  private static final Pattern NOT_FINITE = Pattern.compile("(?i)nan|([-+]?)inf(inity)?");
  private static final Pattern BOOLEAN_TYPE =
      Pattern.compile("bool.*|tinyint\\(1\\).*|bit(\\(1\\))?");
  private static final Set<String> YES = Set.of("t", "y", "yes", "on");
  private static final Set<String> NO = Set.of("f", "n", "no", "off");

  private final boolean favoursPoint;
  private char mark;

  NumberSpelling(@Nullable Character stated, boolean favoursPoint) {
    this.favoursPoint = favoursPoint;
    mark = requireNonNullElse(stated, UNKNOWN);
  }

  void learn(String text) {
    if (mark == UNKNOWN && (text.indexOf('.') >= 0 || text.indexOf(',') >= 0)) {
      boolean point = parse(text, '.') != null;
      if (point != (parse(text, ',') != null)) {
        mark = point ? '.' : ',';
      }
    }
  }

  void write(Column column, String text, CellWriter cell) {
    if (!writePlain(column.family(), text, cell) && !writeWord(column, text, cell)) {
      write(column.family(), read(text), cell);
    }
  }

  /** The usual case, with no pattern and no garbage. */
  private boolean writePlain(Family family, String text, CellWriter cell) {
    int start = text.startsWith("-") ? 1 : 0;
    if (text.length() == start || text.length() - start > DIGITS_IN_A_LONG) {
      return false;
    }
    long digits = 0;
    int scale = 0;
    for (int i = start; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= '0' && c <= '9') {
        digits = digits * 10 + (c - '0');
      } else if (c == mark && c != UNKNOWN && scale == 0 && i < text.length() - 1) {
        scale = text.length() - 1 - i;
      } else {
        return false;
      }
    }
    long signed = start == 0 ? digits : -digits;
    if (family == Family.EXACT) {
      cell.number(signed, scale);
    } else {
      write(family, BigDecimal.valueOf(signed, scale), cell);
    }
    return true;
  }

  private static boolean writeWord(Column column, String text, CellWriter cell) {
    if (text.isEmpty() || !Character.isLetter(text.charAt(text.length() - 1))) {
      return false;
    }
    String word = Names.fold(text);
    boolean yes = word.equals("true") || YES.contains(word);
    if (word.equals("true")
        || word.equals("false")
        || ((yes || NO.contains(word)) && BOOLEAN_TYPE.matcher(column.type()).matches())) {
      cell.number(yes ? 1 : 0, 0);
      return true;
    }
    Matcher real = NOT_FINITE.matcher(word);
    if (!real.matches()) {
      return false;
    }
    cell.real(Double.parseDouble(real.group(1) == null ? "NaN" : real.group(1) + "Infinity"));
    return true;
  }

  /** A float column's digits stand for the float that prints so, if one does. */
  private static void write(Family family, BigDecimal number, CellWriter cell) {
    if (family == Family.EXACT) {
      cell.number(number);
      return;
    }
    double real = NumberInput.parseDouble(number.toString(), true);
    if (family == Family.SINGLE && printsAs(number.floatValue(), number)) {
      cell.real(number.floatValue());
    } else if (Double.isFinite(real) && (real != 0 || number.signum() == 0)) {
      cell.real(real);
    } else {
      cell.number(number);
    }
  }

  private static boolean printsAs(float real, BigDecimal number) {
    BigDecimal digits = number.stripTrailingZeros();
    return Float.isFinite(real)
        && new BigDecimal(real).subtract(digits).abs().compareTo(digits.ulp()) < 0
        && (real != 0 || number.signum() == 0);
  }

  private BigDecimal read(String text) {
    learn(text);
    if (mark == UNKNOWN) {
      BigDecimal byPoint = parse(text, '.');
      BigDecimal byComma = parse(text, ',');
      if (byPoint != null && byComma != null && byPoint.compareTo(byComma) != 0) {
        if (!favoursPoint || text.contains(",")) {
          throw new BadValue(
              text,
              "may be "
                  + byPoint.toPlainString()
                  + " or "
                  + byComma.toPlainString()
                  + "; "
                  + FileOptions.advice("decimal=point", "decimal=comma"));
        }
        mark = '.';
      }
    }
    BigDecimal number = parse(text, mark);
    if (number != null) {
      return number;
    }
    throw parse(text, mark == ',' ? '.' : ',') == null
        ? BadValue.isNo("number", text)
        : new BadValue(text, "is no number in a file whose decimal mark is '" + mark + "'");
  }

  private static @Nullable BigDecimal parse(String text, char mark) {
    Matcher negative = NEGATIVE.matcher(text);
    boolean negated = negative.matches();
    String unsigned =
        negated ? negative.replaceFirst("$1$2$3") : text.substring(text.startsWith("+") ? 1 : 0);
    Matcher number = (mark == ',' ? WITH_COMMA : WITH_POINT).matcher(unsigned);
    if (!number.matches()) {
      return null;
    }
    String whole = number.group("whole");
    return new BigDecimal(
        (negated ? "-" : "")
            + (number.group("gap") == null ? whole : whole.replace(number.group("gap"), ""))
            + "."
            + requireNonNullElse(number.group("fraction"), "")
            + requireNonNullElse(number.group("exponent"), ""));
  }

  /** Groups have three digits; in India, all but the last have two. */
  private static Pattern pattern(String mark, String otherMark) {
    return Pattern.compile(
        "(?=%s?\\d)(?<whole>\\d*|[1-9]\\d{0,2}(?<gap>[%s '\u2019\u00A0\u202F])(?:(?:\\d{3}\\k<gap>){0,50}|(?:\\d\\d\\k<gap>){1,50})\\d{3})(?:%1$s(?<fraction>\\d*))?(?<exponent>[eE][-+]?\\d{1,3})?"
            .formatted(mark, otherMark));
  }
}
