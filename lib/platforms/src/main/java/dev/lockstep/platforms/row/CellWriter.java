package dev.lockstep.platforms.row;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.value.Cells;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Numbers;
import dev.lockstep.model.value.Times;
import dev.lockstep.model.value.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.CharacterCodingException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns one column's values into canonical cells of the kind that both sides are compared as. Every
 * engine's values pass through here, so this is where "equal" gets its one meaning.
 */
public final class CellWriter {
  private static final Pattern PLAIN_NUMBER =
      Pattern.compile("-?(0|[1-9]\\d{0,999})(\\.\\d{1,999})?");
  private static final Pattern FLOAT_NUMBER =
      Pattern.compile(PLAIN_NUMBER + "([eE][-+]?\\d{1,3})?");
  private static final Pattern NOT_FINITE = Pattern.compile("NaN|-?Infinity");
  private static final Pattern ZONED =
      Pattern.compile("(.{19,26}?) ?(Z|[-+](?:0\\d|1[0-7])(?::[0-5]\\d)?)");

  private final Scan.Field field;
  private final Family family;
  private final Kind kind;
  private final ZoneId zone;
  private final ByteWriter out;
  private final boolean plain;
  private final boolean local;

  private final int places;
  private final long tick;
  private final @Nullable TextRules rules;

  public CellWriter(Scan.Field field, ZoneId zone, ByteWriter out) {
    this.field = field;
    family = field.column().family();
    kind = field.kind();
    this.zone = zone;
    this.out = out;
    places = requireNonNullElse(field.loose().scale(), Integer.MAX_VALUE);
    tick = field.loose().tick();
    rules =
        field.column().holdsText()
                && (field.loose().changesText() || field.column().charset() != null)
            ? new TextRules(field)
            : null;
    plain = family == Family.TEXT && kind == Kind.TEXT && rules == null;
    local = kind == Kind.INSTANT && family != Family.INSTANT && !zone.equals(ZoneOffset.UTC);
  }

  public void absent() {
    Cells.putNull(out);
  }

  /** The scale must be between 0 and 18. */
  public void number(long unscaled, int scale) {
    if (kind == Kind.FLOAT || scale > places) {
      number(BigDecimal.valueOf(unscaled, scale));
    } else {
      Cells.putNumber(out, unscaled, scale);
    }
  }

  public void number(BigDecimal exact) {
    BigDecimal number =
        exact.scale() > places ? exact.setScale(places, RoundingMode.HALF_UP) : exact;
    // A number that no double stands for stays exact, so it can be near a float but never equal.
    if (kind == Kind.FLOAT && Numbers.denotes(number.doubleValue(), number)) {
      Cells.putReal(out, number.doubleValue());
    } else {
      Cells.putNumber(out, number);
    }
  }

  public void real(double number) {
    if (places == Integer.MAX_VALUE || !Double.isFinite(number)) {
      Cells.putReal(out, number);
    } else {
      number(
          family == Family.SINGLE
              ? Numbers.shortestSingle((float) number)
              : Numbers.shortest(number));
    }
  }

  /** A date, timestamp or time: in UTC if the column is zoned, and as it stands otherwise. */
  public void moment(long second, int micro) {

    long utc =
        local
            ? LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC).atZone(zone).toEpochSecond()
            : second;
    if (tick <= 1) {
      Cells.putMoment(out, utc, micro);
    } else {
      Cells.putMoment(
          out,
          utc - Math.floorMod(utc, Math.max(1, tick / Times.MICROS_A_SECOND)),
          (int) (micro - micro % tick));
    }
  }

  /** Likewise. Digits finer than a microsecond, unless a rule cuts them, equal only themselves. */
  public void nanos(long second, int nano) {
    if (nano % 1000 == 0 || tick > 0) {
      moment(second, nano / 1000);
    } else {
      odd(
          Times.show(new Value.Moment(second, 0), kind == Kind.TIME ? kind : Kind.TIMESTAMP)
              + Numbers.show(BigDecimal.valueOf(nano, 9)).substring(1));
    }
  }

  /** What the column holds is no value of its kind, like a zero date. It equals only itself. */
  public void odd(String text) {
    Cells.putOdd(out, text);
  }

  /** A value in the engine's usual text form, as UTF-8; or the content of a binary column. */
  public void text(byte[] bytes, int offset, int length) {
    if (plain) {
      Cells.putBytes(out, bytes, offset, length);
    } else {
      convert(bytes, offset, length);
    }
  }

  public void text(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    text(bytes, 0, bytes.length);
  }

  private void convert(byte[] bytes, int offset, int length) {
    switch (family) {
      case EXACT -> TextValues.number(bytes, offset, length, this);
      case SINGLE, DOUBLE -> real(TextValues.real(bytes, offset, length));
      case DATE, TIMESTAMP, INSTANT, TIME -> temporal(bytes, offset, length);
      case CHAR -> {
        int unpadded = length;
        while (unpadded > 0 && bytes[offset + unpadded - 1] == ' ') {
          unpadded--;
        }
        ruled(bytes, offset, unpadded);
      }
      default -> ruled(bytes, offset, length);
    }
  }

  private void ruled(byte[] bytes, int offset, int length) {
    if (rules == null) {
      string(bytes, offset, length);
      return;
    }
    String text;
    try {
      text = rules.apply(bytes, offset, length);
    } catch (CharacterCodingException e) {
      odd(
          "[not "
              + rules.charset()
              + ": "
              + HexFormat.of().formatHex(bytes, offset, offset + length)
              + "]");
      return;
    }
    if (text == null) {
      absent();
    } else {
      byte[] utf8 = text.getBytes(UTF_8);
      string(utf8, 0, utf8.length);
    }
  }

  /** Against a typed column, text counts as the value that it spells in the standard way. */
  private void string(byte[] bytes, int offset, int length) {
    if (kind == Kind.TEXT || (kind == Kind.BINARY && family != Family.UUID)) {
      Cells.putBytes(out, bytes, offset, length);
      return;
    }
    String text = new String(bytes, offset, length, UTF_8);
    switch (kind) {
      case BINARY -> content(HexFormat.of().parseHex(text.replace("-", "")));
      case JSON ->
          CanonicalJson.of(text)
              .ifPresentOrElse(json -> content(json.getBytes(UTF_8)), () -> odd(text));
      case NUMBER, FLOAT -> spelledNumber(text);
      case INSTANT -> spelledInstant(text, bytes, offset, length);
      default -> temporal(bytes, offset, length);
    }
  }

  private void content(byte[] bytes) {
    Cells.putBytes(out, bytes, 0, bytes.length);
  }

  /** '007' is not 7: a migration that made it so has lost something. */
  private void spelledNumber(String text) {
    if ((kind == Kind.FLOAT ? FLOAT_NUMBER : PLAIN_NUMBER).matcher(text).matches()) {
      number(new BigDecimal(text));
    } else if (NOT_FINITE.matcher(text).matches()) {
      real(Double.parseDouble(text));
    } else {
      odd(text);
    }
  }

  private void spelledInstant(String text, byte[] bytes, int offset, int length) {
    Matcher zoned = ZONED.matcher(text);
    if (!zoned.matches()) {
      temporal(bytes, offset, length);
    } else if (!TextValues.timestamp(
        bytes, offset, zoned.end(1), new CellWriter(field, ZoneOffset.of(zoned.group(2)), out))) {
      odd(text);
    }
  }

  private void temporal(byte[] bytes, int offset, int whole) {
    int length = tick == 0 ? whole : TextValues.toTheMicrosecond(bytes, offset, whole);
    boolean valid =
        kind == Kind.TIME
            ? TextValues.time(bytes, offset, length, this)
            : TextValues.timestamp(bytes, offset, length, this);
    if (!valid) {
      // A zero date stays the same value in a column of another precision.
      odd(
          new String(bytes, offset, length, UTF_8)
              .replaceFirst("^(\\d{4}-\\d\\d-\\d\\d) 00:00:00(\\.0+)?$", "$1"));
    }
  }
}
