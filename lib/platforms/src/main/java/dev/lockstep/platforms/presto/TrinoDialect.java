package dev.lockstep.platforms.presto;

import dev.lockstep.model.plan.Column;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class TrinoDialect extends PrestoDialect {
  private static final Pattern PRECISION = Pattern.compile("time\\w*\\((\\d+)\\).*");

  /** Digits finer than a microsecond stay, without the zeros at their end. */
  @Override
  public String select(Column column) {
    return precision(column) > 6
        ? "regexp_replace(" + super.select(column) + ", '([.]\\d{6}\\d*?)0*$', '$1')"
        : super.select(column);
  }

  @Override
  String zoneless(Column column) {
    return super.zoneless(column)
        .replaceFirst(" as (time\\w*)\\)$", " as $1(" + precision(column) + "))");
  }

  /** The digits of a time's fraction. */
  static int precision(Column column) {
    Matcher digits = PRECISION.matcher(column.type());
    return digits.matches() ? Integer.parseInt(digits.group(1)) : 0;
  }
}
