package dev.lockstep.platforms.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.model.Problem;
import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.value.Cells;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.row.CellWriter;
import java.lang.reflect.Proxy;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is known of the servers that cannot run here: their drivers' type codes, and their SQL. */
class VendorsTest {
  private static final Map<String, Vendor> VENDORS =
      Map.of(
          "oracle", new Oracle(Syntax.STANDARD),
          "sqlserver", new SqlServer(Syntax.STANDARD),
          "db2", new Db2(Syntax.STANDARD));

  @ParameterizedTest
  @CsvSource({
    "oracle, NUMBER, 2, EXACT",
    "oracle, FLOAT, 6, EXACT",
    "oracle, BINARY_FLOAT, 100, SINGLE",
    "oracle, BINARY_DOUBLE, 101, DOUBLE",
    "oracle, DATE, 91, TIMESTAMP",
    "oracle, TIMESTAMP(6), 93, TIMESTAMP",
    "oracle, TIMESTAMP(6) WITH TIME ZONE, -101, INSTANT",
    "oracle, TIMESTAMP(9) WITH LOCAL TIME ZONE, -102, INSTANT",
    "oracle, INTERVAL DAY(2) TO SECOND(6), -104, OTHER",
    "oracle, BFILE, -13, UNREADABLE",
    "sqlserver, datetimeoffset, -155, INSTANT",
    "sqlserver, uniqueidentifier, 1, UUID",
    "sqlserver, timestamp, -2, BINARY",
    "sqlserver, bit, -7, EXACT",
    "sqlserver, float, 6, DOUBLE",
    "sqlserver, sql_variant, -9, UNREADABLE",
    "db2, DECFLOAT, 1111, EXACT",
    "db2, CHAR () FOR BIT DATA, -2, BINARY"
  })
  void aTypeHasItsFamily(String vendor, String type, int code, Family family) {
    assertThat(VENDORS.get(vendor).column("c", type, code, 1).family()).isEqualTo(family);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          oracle    | date           | TIMESTAMP | 0    | cast(timestamp '1970-01-02 00:00:00' as date)
          oracle    | date           | TIMESTAMP | 3000 | timestamp '1970-01-02 00:00:00.003'
          oracle    | timestamp      | INSTANT   | 0    | timestamp '1970-01-02 00:00:00+00:00'
          sqlserver | date           | DATE      | 0    | cast('1970-01-02' as date)
          sqlserver | datetime       | TIMESTAMP | 0    | cast('1970-01-02T00:00:00' as datetime2)
          sqlserver | datetime       | TIMESTAMP | 3000 | cast('1970-01-02T00:00:00.003' as datetime)
          sqlserver | datetimeoffset | INSTANT   | 1    | cast('1970-01-02T00:00:00.000001+00:00' as datetimeoffset)
          db2       | date           | DATE      | 0    | date '1970-01-02'
          """)
  void aTimeIsWrittenAsItsServerReadsIt(
      String vendor, String type, Family family, int micro, String sql) {
    assertThat(
            VENDORS
                .get(vendor)
                .literal(new Column("c", type, family), new Value.Moment(86_400, micro)))
        .isEqualTo(sql);
  }

  @Test
  void textStaysText() {
    assertThat(VENDORS.get("oracle").string("o'\\")).isEqualTo("'o''\\'");
    assertThat(
            VENDORS
                .get("oracle")
                .literal(new Column("c", "nvarchar2", Family.TEXT), new Value.Text("中'")))
        .isEqualTo("unistr('\\4e2d\\0027')");
    assertThat(VENDORS.get("sqlserver").string("中'")).isEqualTo("N'中'''");
    assertThat(new Vendor(new Syntax("`", "", true)).string("\\' or 1=1"))
        .isEqualTo("'\\\\'' or 1=1'");
  }

  @Test
  void sqlServerKeepsABackslashBeforeALineBreak() {
    assertThat(VENDORS.get("sqlserver").string("a\\\nb\\\r\nc\\d\n"))
        .isEqualTo("N'a\\' + N'\nb\\' + N'\r\nc\\d\n'");
  }

  @Test
  void oracleFindsACharOfBlanks() {
    Vendor oracle = VENDORS.get("oracle");
    var national = new Column("c", "nchar", Family.CHAR);
    assertThat(oracle.literal(new Column("c", "char", Family.CHAR), new Value.Text("")))
        .isEqualTo("' '");
    assertThat(oracle.literal(national, new Value.Text(""))).isEqualTo("unistr('\\0020')");
    assertThat(oracle.operand(national)).isEqualTo("nvl(rtrim(\"c\"), substr(\"c\", 1, 1))");
  }

  @Test
  void oracleFindsATimeWithNanoseconds() throws SQLException {
    var column = new Column("c", "timestamp", Family.TIMESTAMP);
    Value time = read("oracle", column, LocalDateTime.parse("2025-01-01T00:00:00.0000007"));
    assertThat(VENDORS.get("oracle").literal(column, time))
        .isEqualTo("timestamp '2025-01-01 00:00:00.0000007'");
  }

  @ParameterizedTest
  @CsvSource({
    "2020-10-10 10:00:00.000000000000, 2020-10-10T10:00:00",
    "2020-10-10 10:00:00.120000000000, 2020-10-10T10:00:00.12",
    "2020-10-10 10:00:00.000000700000, 2020-10-10T10:00:00.0000007"
  })
  void aDb2TimestampEqualsTheSameOneElsewhere(String printed, LocalDateTime time)
      throws SQLException {
    var column = new Column("c", "timestamp", Family.TIMESTAMP);
    assertThat(read("db2", column, printed)).isEqualTo(read("oracle", column, time));
  }

  @Test
  void aDb2TimestampKeepsAllTwelveDigits() throws SQLException {
    var column = new Column("c", "timestamp", Family.TIMESTAMP);
    assertThat(VENDORS.get("db2").select(column)).contains(".FF12'");
    assertThat(read("db2", column, "2020-10-10 10:00:00.000000000001"))
        .isNotEqualTo(read("db2", column, "2020-10-10 10:00:00.000000000002"));
  }

  @Test
  void aDatetimeoffsetIsPutInUtcByTheServer() throws SQLException {
    var column = new Column("c", "datetimeoffset", Family.INSTANT);
    var first = LocalDateTime.of(1, 1, 1, 0, 0);
    assertThat(VENDORS.get("sqlserver").select(column))
        .isEqualTo("cast(switchoffset(\"c\", '+00:00') as datetime2)");
    assertThat(read("sqlserver", column, first))
        .isEqualTo(new Value.Moment(first.toEpochSecond(ZoneOffset.UTC), 0));
  }

  @ParameterizedTest
  @CsvSource({
    "nvarchar, TEXT, 2d4e3dd800de, 中😀",
    "nvarchar(60), TEXT, '', ''",
    "nchar, CHAR, 61002000, a",
    "nvarchar, TEXT, 61003dd8, [not UTF-16: 0061d83d]",
    "ntext, TEXT, 61003cd8, [not UTF-16: 0061d83c]",
    "nvarchar, TEXT, 610062, [not UTF-16: bytes 610062]"
  })
  void sqlServersNationalTextLosesNoUnit(String type, Family family, String bytes, String text)
      throws SQLException {
    assertThat(read("sqlserver", new Column("c", type, family), HexFormat.of().parseHex(bytes)))
        .isEqualTo(new Value.Text(text));
  }

  @ParameterizedTest
  @CsvSource({"OrderId, -11, uniqueidentifier", "Stamp, -155, datetimeoffset", "money, 3, money"})
  void sqlServerSeesThroughAnAliasType(String name, int code, String type) throws SQLException {
    Map<String, Object> row = Map.of("TYPE_NAME", name, "SQL_DATA_TYPE", code);
    assertThat(
            VENDORS
                .get("sqlserver")
                .typeName(fake(ResultSet.class, (method, arguments) -> row.get(arguments[0]))))
        .isEqualTo(type);
  }

  @Test
  void sqlServerListsDboOnlyForAPattern() throws SQLException {
    DatabaseMetaData server =
        fake(
            DatabaseMetaData.class,
            (method, arguments) ->
                method.equals("getCatalogs")
                    ? names("shop")
                    : arguments[1] == null ? names("sales") : names("dbo", "sales"));
    assertThat(JdbcCatalog.alike(server, new JdbcCatalog.Place("shop", "DBO")))
        .containsExactly(new JdbcCatalog.Place("shop", "dbo"));
  }

  @Test
  void aBracketInANameOpensNoSet() throws SQLException {
    DatabaseMetaData server = fake(DatabaseMetaData.class, (method, arguments) -> "\\");
    assertThat(JdbcCatalog.pattern(server, "sales[eu]\\")).isEqualTo("sales_eu]_");
  }

  @ParameterizedTest
  @CsvSource({
    "72000, 1017, true",
    "99999, 28000, true",
    "S0001, 18456, true",
    "S0001, 18486, true",
    "28000, -4214, true",
    "08S01, 0, false"
  })
  void aRejectedLoginIsKnownByItsCode(String state, int code, boolean rejected) {
    assertThat(new JdbcEngine().rejectsLogin(new SQLException("", state, code)))
        .isEqualTo(rejected);
  }

  @Test
  void aNameThatCannotBeQuotedIsRefused() {
    var vendor = new Vendor(new Syntax("", "", false));
    assertThat(vendor.quote("order_id")).isEqualTo("order_id");
    assertThatThrownBy(() -> vendor.quote("a from t --")).isInstanceOf(Problem.class);
  }

  /** The cell for what the driver gives, on a platform whose zone is not UTC. */
  private static Value read(String vendor, Column column, Object given) throws SQLException {
    var field = Scan.Field.of(column);
    var out = new ByteWriter();
    VENDORS
        .get(vendor)
        .reader(column)
        .read(
            fake(ResultSet.class, (method, arguments) -> method.equals("wasNull") ? false : given),
            1,
            new CellWriter(field, ZoneId.of("Asia/Shanghai"), out));
    return Cells.read(new ByteReader(out.copy()), field.kind());
  }

  private static ResultSet names(String... names) {
    Iterator<String> rest = List.of(names).iterator();
    return fake(
        ResultSet.class,
        (method, arguments) -> method.equals("getString") ? rest.next() : rest.hasNext());
  }

  private static <T> T fake(Class<T> type, BiFunction<String, Object[], Object> answer) {
    return type.cast(
        Proxy.newProxyInstance(
            VendorsTest.class.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> answer.apply(method.getName(), arguments)));
  }
}
