package dev.lockstep.platforms.postgres;

import dev.lockstep.model.Names;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Known;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The types that GaussDB adds. Others, such as NUMBER and VARCHAR2, are only further names. */
enum GaussType {
  TINYINT(Family.EXACT, "%s::integer", "cast(%s as tinyint)", List.of("0", "100", "255")),
  NVARCHAR2(Family.TEXT, "%s::text", "cast(%s as nvarchar2(60))", List.of()),
  CLOB(Family.TEXT, "%s::text", "cast(%s as clob)", List.of()),
  RAW(Family.BINARY, "decode(%s::text, 'hex')", "hextoraw(%s)", Known.BYTES),
  BLOB(Family.BINARY, "decode(%s::raw::text, 'hex')", "cast(hextoraw(%s) as blob)", Known.BYTES),
  SMALLDATETIME(
      Family.TIMESTAMP,
      "%s::timestamp",
      "cast(%s as smalldatetime)",
      List.of("1969-12-31 23:59:00", "2025-03-09 02:30:00"));

  final Family family;
  private final String select;
  private final String literal;

  @SuppressWarnings("ImmutableEnumChecker") // List.of
  private final List<String> values;

  GaussType(Family family, String select, String literal, List<String> values) {
    this.family = family;
    this.select = select;
    this.literal = literal;
    this.values = values;
  }

  static Optional<GaussType> named(String type) {
    return Stream.of(values())
        .filter(it -> Names.fold(it.name()).equals(Column.baseType(type)))
        .findFirst();
  }

  /** A column of this type, as one of PostgreSQL's. */
  String select(String column) {
    return select.formatted(column);
  }

  Known known(Dialect dialect, List<String> texts) {
    return Known.of(
        Names.fold(name()),
        family,
        family == Family.TEXT ? texts : values,
        value -> literal.formatted(dialect.string(value)));
  }
}
