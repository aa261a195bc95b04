package dev.lockstep.platforms.teradata;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Times;
import dev.lockstep.platforms.row.CellWriter;
import dev.lockstep.platforms.row.Row;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a row whose select list is {@link TeradataDialect#select} of its columns. */
final class TeradataRowDecoder {
  private TeradataRowDecoder() {}

  static void decode(ResultSet result, List<Column> columns, Row row) throws SQLException {
    for (int i = 0; i < columns.size(); i++) {
      CellWriter cell = row.cell(i);
      if (!write(result, i + 1, columns.get(i), cell)) {
        cell.absent();
      }
    }
  }

  /** False for NULL. */
  private static boolean write(ResultSet result, int index, Column column, CellWriter cell)
      throws SQLException {
    if (column.family() == Family.DOUBLE) {
      double number = result.getDouble(index);
      if (!result.wasNull()) {
        cell.real(number);
      }
    } else if (Kind.of(column.family()).temporal()) {
      long micros = result.getLong(index);
      if (!result.wasNull()) {
        cell.moment(
            Math.floorDiv(micros, Times.MICROS_A_SECOND),
            Math.floorMod(micros, Times.MICROS_A_SECOND));
      }
    } else {
      byte[] bytes = bytes(result, index, column);
      if (bytes == null) {
        return false;
      }
      cell.text(bytes, 0, bytes.length);
    }
    return !result.wasNull();
  }

  private static byte @Nullable [] bytes(ResultSet result, int index, Column column)
      throws SQLException {
    if (column.family() == Family.BINARY) {
      return result.getBytes(index);
    }
    String text = result.getString(index);
    if (text == null) {
      return null;
    }
    return column.charset() == null ? text.getBytes(UTF_8) : HexFormat.of().parseHex(text.strip());
  }
}
