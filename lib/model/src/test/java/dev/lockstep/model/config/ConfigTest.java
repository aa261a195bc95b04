package dev.lockstep.model.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.model.Both;
import dev.lockstep.model.Problem;
import dev.lockstep.model.rule.Depth;
import dev.lockstep.model.rule.Extent;
import dev.lockstep.model.value.Tolerance;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigTest {
  private static final String PLATFORMS =
      """
      platforms:
        legacy: {url: "jdbc:mariadb://db1/shop", user: checker, password: "${SECRET}", zone: Asia/Shanghai}
        dws: {url: "jdbc:postgresql://db2/shop"}
      """;
  private static final String ORDERS =
      PLATFORMS
          + """
          checks:
            orders:
              source: {platform: legacy, table: orders}
              target: {platform: dws, table: sales.orders}
          """;

  @Test
  void readsEveryKeyOfACheck() {
    Check check =
        Config.parse(
                ORDERS
                    + """
                        key: [id, line]
                        slice: {column: day}
                        where: "amount > 0"
                        rename: {cust: customer}
                        exclude: loaded_at
                        tolerance: {rate: 5%}
                        xor_md5: {name: gb18030}
                        trim: [name, type:text]
                        ignore_case: name
                        empty_is_null: [note]
                        precision: {type:time: 3}
                        scale: {rate: 2}
                        exact: [code]
                        source_sql: {total: a + b}
                        charset: {name: gbk}
                        samples: 7
                        deadline: 1h30m
                        timeout: 2d
                        priority: -3
                    """,
                Map.of())
            .checks()
            .get(0);
    assertThat(check.tables().target()).isEqualTo(new Check.TableRef("dws", "sales.orders"));
    assertThat(check.rules())
        .isEqualTo(
            new Rules(
                List.of("id", "line"),
                new SliceRule(
                    Both.of(_ -> new SliceRule.Part("day", null, null, false)), null, null),
                new Extent(Depth.ROWS, null, Both.of(_ -> List.of("amount > 0")), List.of(), false),
                Map.of("cust", "customer"),
                new ColumnRules(
                    List.of("loaded_at"),
                    Map.of("rate", new Tolerance(new BigDecimal("0.05"), true)),
                    List.of("name", "type:text"),
                    List.of("name"),
                    List.of("note"),
                    Map.of("type:time", 1000L),
                    Map.of("rate", 2),
                    List.of("code")),
                new Both<>(Map.of("total", "a + b"), Map.of()),
                Map.of("name", "GBK"),
                Map.of("name", "GB18030"),
                Handling.PLAIN,
                7,
                true));
    assertThat(check.terms().deadline()).isEqualTo(Duration.ofMinutes(90));
    assertThat(check.terms().timeout()).isEqualTo(Duration.ofDays(2));
    assertThat(check.terms().priority()).isEqualTo(-3);
  }

  @Test
  void onlyThoseWhoConnectNeedThePasswords() {
    Config config = Config.parse(ORDERS, Map.of());
    assertThat(config.checks()).hasSize(1);
    assertThatThrownBy(() -> config.platform("legacy"))
        .hasMessage("lockstep.yaml, line 2: the environment variable SECRET is not set");
    assertThat(
            Config.parse(ORDERS, Map.of("SECRET", "a${b}")).platform("legacy").login().password())
        .isEqualTo("a${b}");
  }

  @Test
  void checksCanShareSettingsThroughAnAnchor() {
    String text =
        ORDERS.replace("  orders:", "  orders: &usual")
            + "  again:\n    <<: *usual\n    samples: 1\n";
    assertThat(Config.parse(text, Map.of()).checks())
        .extracting(check -> check.rules().samples())
        .containsExactly(100, 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          dedline: 1h             | unknown key 'dedline'; the nearest known key is 'deadline'
          slice: {colum: day}     | unknown key 'colum'; the nearest known key is 'column'
          slice: day              | 'slice' must be a mapping
          deadline: 12            | '12' is not a duration
          tolerance: {a: lots}    | 'lots' is not a tolerance
          xor_md5: {a: klingon}   | there is no charset 'klingon'
          samples: -1             | 'samples' must be a whole number from 0 to 10000
          source: {table: x}      | the key 'source' appears twice
          key: [a]]               | not valid YAML
          """)
  void aFaultGivesItsLineAndCause(String line, String message) {
    assertThatThrownBy(() -> Config.parse(ORDERS + "    " + line + "\n", Map.of()).checks())
        .isInstanceOf(Problem.class)
        .hasMessageStartingWith("lockstep.yaml, line 8: " + message);
  }

  @Test
  void aMisspeltPlatformIsCaught() {
    assertThatThrownBy(
            () -> Config.parse(ORDERS.replace("platform: dws", "platform: dsw"), Map.of()).checks())
        .hasMessage("lockstep.yaml, line 7: there is no platform 'dsw' (did you mean 'dws'?)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "password:hunter2",
        "password: \"hunter2",
        "password: *hunter2",
        "password: [hunter2]",
        "password: a,hunter2"
      })
  void aMistypedPasswordIsNotPrinted(String entry) {
    assertThatThrownBy(() ->
            Config.parse("platforms:\n  a: {url: x, " + entry + "}\n", Map.of()).platform("a"))
        .isInstanceOf(Problem.class)
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:oracle:thin:u/hunter2@h:1521:x",
        "postgres://me@corp:hunter2@h/a",
        "u:hunter2@tcp(h:3306)/a",
        "postgres://u:hunter2?x@h",
        "u/hunter2@h",
        "host=h password=hunter2",
        "jdbc:db2://h:1/a:password=hunter2;"
      })
  void aUrlOfUnknownFormIsNotShown(String url) {
    assertThat(new Login(url, null, null).address()).doesNotContain("hunter2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:postgresql://a:1,[::1]:2/数据",
        "jdbc:presto://h:8080/hive/dw",
        "jdbc:postgresql:shop",
        "jdbc:mariadb:sequential://a,b/c"
      })
  void aPlainAddressIsShown(String address) {
    assertThat(new Login(address + "?user=me@corp&password=a@b", null, null).address())
        .isEqualTo(address);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:postgresql://h/db?user=u&password=hunter2",
        "jdbc:postgresql://u:hunter2@h/db",
        "postgres://u:hunter2@h",
        "jdbc:x://h;Password=hunter2",
        "jdbc:presto://h?accessToken=hunter2"
      })
  void aUrlsSecretIsScrubbed(String url) {
    var login = new Login(url, null, null);
    assertThat(login + login.scrub("bad URL " + url + ", port 'hunter2@h'"))
        .doesNotContain("hunter2");
  }
}
