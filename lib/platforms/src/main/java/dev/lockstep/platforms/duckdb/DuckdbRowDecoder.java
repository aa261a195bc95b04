package dev.lockstep.platforms.duckdb;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Times;
import dev.lockstep.platforms.row.CellWriter;
import dev.lockstep.platforms.row.Row;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;

/** Reads what {@link DuckdbDialect#select} gives. */
final class DuckdbRowDecoder {
  private static final int DIGITS_IN_A_LONG = 18;

  private interface Reader {
    void read(ResultSet result, int index, CellWriter cell) throws SQLException;
  }

  private final List<Column> columns;
  private final List<Reader> readers = new ArrayList<>();

  DuckdbRowDecoder(List<Column> columns) {
    this.columns = columns;
  }

  void decode(ResultSet result, Row row) throws SQLException {
    for (int i = readers.size(); i < columns.size(); i++) {
      readers.add(reader(columns.get(i).family(), result.getMetaData().getColumnType(i + 1)));
    }
    for (int i = 0; i < readers.size(); i++) {
      readers.get(i).read(result, i + 1, row.cell(i));
    }
  }

  private static Reader reader(Family family, int type) {
    if (type == Types.BLOB) {
      return DuckdbRowDecoder::bytes;
    }
    return Kind.of(family).temporal() ? DuckdbRowDecoder::micros : DuckdbRowDecoder::number;
  }

  private static void number(ResultSet result, int index, CellWriter cell) throws SQLException {
    switch (result.getObject(index)) {
      case null -> cell.absent();
      case Long whole -> cell.number(whole, 0);
      case Integer whole -> cell.number(whole, 0);
      case BigDecimal decimal
          when decimal.precision() <= DIGITS_IN_A_LONG && decimal.scale() <= DIGITS_IN_A_LONG ->
          cell.number(decimal.scaleByPowerOfTen(decimal.scale()).longValue(), decimal.scale());
      case BigDecimal decimal -> cell.number(decimal);
      case Double real -> cell.real(real);
      case Object other -> cell.text(other.toString());
    }
  }

  private static void micros(ResultSet result, int index, CellWriter cell) throws SQLException {
    long micros = result.getLong(index);
    if (result.wasNull()) {
      cell.absent();
    } else if (micros == Long.MAX_VALUE || micros == -Long.MAX_VALUE) {
      cell.odd(micros < 0 ? "-infinity" : "infinity");
    } else {
      cell.moment(
          Math.floorDiv(micros, Times.MICROS_A_SECOND),
          Math.floorMod(micros, Times.MICROS_A_SECOND));
    }
  }

  private static void bytes(ResultSet result, int index, CellWriter cell) throws SQLException {
    byte[] bytes = result.getBytes(index);
    if (bytes == null) {
      cell.absent();
    } else {
      cell.text(bytes, 0, bytes.length);
    }
  }
}
