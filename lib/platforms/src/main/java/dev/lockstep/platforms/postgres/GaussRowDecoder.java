package dev.lockstep.platforms.postgres;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.row.CellWriter;
import dev.lockstep.platforms.row.Row;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/** Reads rows as the server prints them. GaussDB's binary COPY is not meant to be portable. */
final class GaussRowDecoder {
  private final List<Column> columns;

  GaussRowDecoder(List<Column> columns) {
    this.columns = columns;
  }

  void decode(ResultSet result, Row row) throws SQLException {
    for (int i = 0; i < columns.size(); i++) {
      CellWriter cell = row.cell(i);
      Column column = columns.get(i);
      if (column.family() == Family.BINARY) {
        byte[] bytes = result.getBytes(i + 1);
        if (bytes == null) {
          cell.absent();
        } else {
          cell.text(bytes, 0, bytes.length);
        }
      } else {
        String text = result.getString(i + 1);
        if (text == null) {
          cell.absent();
        } else {
          write(column, text, cell);
        }
      }
    }
  }

  private static void write(Column column, String text, CellWriter cell) {
    switch (column.family()) {
      case EXACT -> {
        switch (text) {
          case "t" -> cell.number(1, 0);
          case "f" -> cell.number(0, 0);
          case "NaN", "Infinity", "-Infinity" -> cell.real(Double.parseDouble(text));
          default -> cell.text(text);
        }
      }
      case SINGLE -> cell.real(Float.parseFloat(text));
      case DATE, TIMESTAMP, INSTANT -> cell.text(proleptic(text.replace("+00", "")));
      default ->
          cell.text(column.type().equals(GaussHashDialect.MARKED) ? text.substring(1) : text);
    }
  }

  /** 1 BC is the year 0. */
  private static String proleptic(String time) {
    if (!time.endsWith(" BC")) {
      return time;
    }
    int dash = time.indexOf('-');
    return String.format(Locale.ROOT, "%+05d", 1 - Integer.parseInt(time.substring(0, dash)))
        + time.substring(dash, time.length() - " BC".length());
  }
}
