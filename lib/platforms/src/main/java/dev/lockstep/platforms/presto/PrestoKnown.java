package dev.lockstep.platforms.presto;

import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Known;
import java.util.List;
import java.util.stream.Stream;

/** The types that Presto and Trino share, as literals. */
final class PrestoKnown {
  private PrestoKnown() {}

  static List<Known> with(Dialect dialect, Known... times) {
    return Stream.concat(
            Stream.of(
                Known.cast(dialect, "integer", Family.EXACT, Known.INTEGERS),
                Known.cast(dialect, "boolean", Family.EXACT, Known.BOOLEANS),
                Known.cast(dialect, "bigint", Family.EXACT, Known.BIGINTS),
                Known.cast(dialect, "decimal(12,2)", Family.EXACT, Known.DECIMALS),
                Known.cast(dialect, "decimal(38,20)", Family.EXACT, Known.LONG_DECIMALS),
                Known.cast(dialect, "double", Family.DOUBLE, Known.DOUBLES),
                Known.cast(dialect, "double", Family.DOUBLE, Known.NOT_FINITE),
                Known.cast(dialect, "real", Family.SINGLE, Known.SINGLES),
                Known.cast(dialect, "varchar(60)", Family.TEXT, Known.UNICODE_OR_EMPTY),
                Known.cast(dialect, "char(5)", Family.CHAR, Known.CHARS),
                Known.cast(dialect, "uuid", Family.UUID, Known.UUIDS),
                Known.cast(dialect, "date", Family.DATE, Known.DATES),
                Known.of("varbinary", Family.BINARY, Known.BYTES, value -> "x'" + value + "'"),
                Known.of(
                    "json", Family.JSON, Known.JSON, value -> "json " + dialect.string(value))),
            Stream.of(times))
        .toList();
  }
}
