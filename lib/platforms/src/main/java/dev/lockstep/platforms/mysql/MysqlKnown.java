package dev.lockstep.platforms.mysql;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Known;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.List;

/** MySQL's types, as literals. No cast gives a FLOAT, a TIMESTAMP or MariaDB's JSON. */
final class MysqlKnown {
  private static final Dialect DIALECT = new MysqlDialect();

  private MysqlKnown() {}

  static List<Known> all() {
    return List.of(
        cast("int", "signed", Family.EXACT, Known.INTEGERS),
        cast("bigint", "signed", Family.EXACT, Known.BIGINTS),
        cast("decimal(12,2)", "decimal(12,2)", Family.EXACT, Known.DECIMALS),
        cast("decimal(38,20)", "decimal(38,20)", Family.EXACT, Known.LONG_DECIMALS),
        Known.of("double", Family.DOUBLE, Known.DOUBLES, value -> "('" + value + "' + 0e0)"),
        Known.of("varchar(60)", Family.TEXT, Known.UNICODE_OR_EMPTY, DIALECT::string),
        Known.of("char(5)", Family.CHAR, Known.CHARS, value -> DIALECT.string(value + "  ")),
        new Known(
            new Column("v", "varchar(60) collate latin1_bin", Family.TEXT, null, "GBK"),
            List.of("中国", " 丄A ", ""),
            value ->
                "_latin1 x'"
                    + HexFormat.of().formatHex(value.getBytes(Charset.forName("GBK")))
                    + "'"),
        cast("date", "date", Family.DATE, Known.DATES),
        cast("datetime(6)", "datetime(6)", Family.TIMESTAMP, Known.MICROSECONDS),
        cast("time(6)", "time(6)", Family.TIME, Known.TIMES),
        Known.of("varbinary(9)", Family.BINARY, Known.BYTES, value -> "unhex('" + value + "')"));
  }

  private static Known cast(String type, String to, Family family, List<String> values) {
    return Known.of(type, family, values, value -> "cast('" + value + "' as " + to + ")");
  }
}
