package dev.lockstep.platforms.jdbc;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Times;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.engine.Known;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** SQL Server, which has no typed literals, and types of its own for zoned times and UUIDs. */
final class SqlServer extends Vendor {
  private static final int MICROS_A_MILLISECOND = 1000;
  private static final int ODBC_GUID = -11;
  private static final int ODBC_DATETIMEOFFSET = -155;

  SqlServer(Syntax syntax) {
    super(syntax);
  }

  /** An alias type goes by its own name, and the driver gives a GUID the code of CHAR. */
  @Override
  String typeName(ResultSet column) throws SQLException {
    String name = super.typeName(column);
    return switch (column.getInt("SQL_DATA_TYPE")) {
      case ODBC_GUID -> "uniqueidentifier";
      case ODBC_DATETIMEOFFSET -> "datetimeoffset";
      default -> name;
    };
  }

  /** The driver gives the codes of text or bytes for the last four. */
  @Override
  Family family(String type, int code) {
    return switch (type) {
      case "datetimeoffset" -> Family.INSTANT;
      case "uniqueidentifier" -> Family.UUID;
      case "sql_variant", "geometry", "geography", "hierarchyid" -> Family.UNREADABLE;
      default -> super.family(type, code);
    };
  }

  /** The driver passes a datetimeoffset through the Julian calendar, which moves early dates. */
  @Override
  public String select(Column column) {
    String name = super.select(column);
    return column.family() == Family.INSTANT
        ? "cast(switchoffset(" + name + ", '+00:00') as datetime2)"
        : name;
  }

  /** In the driver's own text, every half of a pair is the same replacement character. */
  @Override
  ValueReader reader(Column column) {
    if (column.baseType().matches("nchar|nvarchar|ntext")) {
      return ValueReaders.UTF_16_UNITS;
    }
    return super.reader(
        column.family() == Family.INSTANT ? column.as("datetime2", Family.TIMESTAMP) : column);
  }

  @Override
  public String operand(Column column) {
    return column.type().matches("n?text")
        ? "cast(" + quote(column.name()) + " as nvarchar(max))"
        : super.operand(column);
  }

  /**
   * Without the N, text is first put in the database's code page. A backslash and a line break that
   * stand together in one literal are both dropped.
   */
  @Override
  public String string(String text) {
    return "N" + super.string(text).replaceAll("(?<=\\\\)(?=\r?\n)", "' + N'");
  }

  /**
   * With the T, no language setting swaps the day and the month. A datetime counts 300ths of a
   * second, so one that is read as .003 equals only a datetime.
   */
  @Override
  String time(Column column, Value.Moment moment) {
    if (column.family() == Family.DATE) {
      return "cast('" + Times.show(moment, Kind.DATE) + "' as date)";
    }
    String time = Times.show(moment, Kind.TIMESTAMP).replace(' ', 'T');
    if (column.family() == Family.INSTANT) {
      return zoned(time + "+00:00");
    }
    boolean ticks =
        column.type().equals("datetime")
            && moment.micro() > 0
            && moment.micro() % MICROS_A_MILLISECOND == 0;
    return "cast('" + time + "' as " + (ticks ? "datetime" : "datetime2") + ")";
  }

  @Override
  String zoned(String time) {
    return "cast('" + time + "' as datetimeoffset)";
  }

  @Override
  List<Known> known() {
    List<Known> known = new ArrayList<>(exactNumbers());
    known.addAll(
        List.of(
            Known.cast(this, "bit", Family.EXACT, Known.BOOLEANS),
            Known.cast(this, "float", Family.DOUBLE, Known.DOUBLES),
            Known.cast(this, "real", Family.SINGLE, Known.SINGLES),
            Known.cast(this, "nvarchar(60)", Family.TEXT, Known.UNICODE_OR_EMPTY),
            Known.cast(this, "char(5)", Family.CHAR, Known.CHARS),
            Known.cast(this, "uniqueidentifier", Family.UUID, Known.UUIDS),
            Known.cast(this, "date", Family.DATE, Known.DATES),
            Known.cast(this, "datetime2", Family.TIMESTAMP, Known.MICROSECONDS),
            Known.of(
                "datetimeoffset", Family.INSTANT, Known.INSTANTS, value -> zoned(inChina(value))),
            Known.cast(this, "time", Family.TIME, Known.TIMES),
            Known.of("varbinary", Family.BINARY, Known.BYTES, value -> "0x" + value)));
    return known;
  }
}
