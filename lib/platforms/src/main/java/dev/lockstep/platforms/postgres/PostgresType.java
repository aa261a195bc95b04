package dev.lockstep.platforms.postgres;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import java.util.Optional;
import java.util.stream.Stream;

/** The types that are read in their binary form. Any other is cast to one of these. */
enum PostgresType {
  BOOL(Family.EXACT, "boolean"),
  INT2(Family.EXACT, "smallint"),
  INT4(Family.EXACT, "integer"),
  INT8(Family.EXACT, "bigint"),
  NUMERIC(Family.EXACT, "numeric"),
  FLOAT4(Family.SINGLE, "real"),
  FLOAT8(Family.DOUBLE, "double precision"),
  TEXT(Family.TEXT, "text", "character varying"),
  BPCHAR(Family.CHAR, "character", "bpchar"),
  BYTEA(Family.BINARY, "bytea"),
  UUID(Family.UUID, "uuid"),
  DATE(Family.DATE, "date"),
  TIMESTAMP(Family.TIMESTAMP, "timestamp without time zone"),
  TIMESTAMPTZ(Family.INSTANT, "timestamp with time zone"),
  TIME(Family.TIME, "time without time zone");

  final Family family;
  private final String name;
  private final String alias;

  PostgresType(Family family, String name) {
    this(family, name, name);
  }

  PostgresType(Family family, String name, String alias) {
    this.family = family;
    this.name = name;
    this.alias = alias;
  }

  static Optional<PostgresType> named(String type) {
    String base = Column.baseType(type);
    return Stream.of(values())
        .filter(known -> known.name.equals(base) || known.alias.equals(base))
        .findFirst();
  }

  /** The type in which a column arrives. */
  static PostgresType sent(Column column) {
    return named(column.type())
        .orElseGet(() ->
            switch (column.family()) {
              case EXACT -> NUMERIC;
              case TIME -> TIME;
              default -> TEXT;
            });
  }
}
