package dev.lockstep.platforms.postgres;

import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Known;
import java.util.List;

/** PostgreSQL's types, as literals. */
final class PostgresKnown {
  private PostgresKnown() {}

  /**
   * @param texts those that the database can hold
   */
  static List<Known> all(Dialect dialect, List<String> texts) {
    return List.of(
        Known.cast(dialect, "integer", Family.EXACT, Known.INTEGERS),
        Known.cast(dialect, "boolean", Family.EXACT, Known.BOOLEANS),
        Known.cast(dialect, "bigint", Family.EXACT, Known.BIGINTS),
        Known.cast(dialect, "numeric(12,2)", Family.EXACT, Known.DECIMALS),
        Known.cast(dialect, "numeric(38,20)", Family.EXACT, Known.LONG_DECIMALS),
        Known.cast(dialect, "double precision", Family.DOUBLE, Known.DOUBLES),
        Known.cast(dialect, "double precision", Family.DOUBLE, Known.NOT_FINITE),
        Known.cast(dialect, "real", Family.SINGLE, Known.SINGLES),
        Known.cast(dialect, "character varying(60)", Family.TEXT, texts),
        Known.cast(dialect, "character(5)", Family.CHAR, Known.CHARS),
        Known.cast(dialect, "uuid", Family.UUID, Known.UUIDS),
        Known.cast(dialect, "date", Family.DATE, Known.DATES),
        Known.cast(dialect, "timestamp without time zone", Family.TIMESTAMP, Known.MICROSECONDS),
        Known.of(
            "timestamp with time zone",
            Family.INSTANT,
            Known.INSTANTS,
            value -> "timestamptz '" + value + "+00'"),
        Known.cast(dialect, "time without time zone", Family.TIME, Known.TIMES),
        Known.of("bytea", Family.BINARY, Known.BYTES, value -> "decode('" + value + "', 'hex')"),
        Known.cast(dialect, "json", Family.JSON, Known.JSON));
  }
}
