package dev.lockstep.platforms.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.model.Problem;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Value;
import java.util.Map;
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
  void aNameThatCannotBeQuotedIsRefused() {
    var vendor = new Vendor(new Syntax("", "", false));
    assertThat(vendor.quote("order_id")).isEqualTo("order_id");
    assertThatThrownBy(() -> vendor.quote("a from t --")).isInstanceOf(Problem.class);
  }
}
