package dev.lockstep.system;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.PostgresServer;
import dev.lockstep.system.support.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rules, depths and profiles through the commands, where the engine makes no difference. */
class RulesTest {
  private static Database table(String columns, String rows) {
    return PostgresServer.INSTANCE.database().table("t", columns, rows);
  }

  private static Verdict ruled(Database source, Database target, String rule, String... more) {
    return Product.verdict(
        source,
        target,
        Stream.concat(Stream.of("t", "--depth", "rules", "--rule", rule), Stream.of(more))
            .toArray(String[]::new));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          100   | | GREEN
          100.1 | | RED
          101   | red: 1%            | YELLOW
          101.1 | red: 1%            | RED
          101   | yellow: 1, red: 2  | GREEN
          98    | yellow: 1, red: 2  | YELLOW
          900   | yellow: 1          | YELLOW
          ~     | red: 1%            | RED
          NaN   | red: 100%          | RED
          """)
  void aFigureIsHeldAgainstItsThresholds(String value, String thresholds, Status status) {
    assertThat(
            ruled(
                    table("v numeric", "100"),
                    table("v numeric", value),
                    "{metrics: sum(v), " + requireNonNullElse(thresholds, "") + "}")
                .status())
        .isEqualTo(status);
  }

  @Test
  void aGroupOrAValueOnOneSideIsNeverGreen() {
    Database source = table("c text, v int", "a,1;b,0");
    Database target = table("c text, v int", "a,1;~,0");
    assertThat(ruled(source, target, "{by: c, metrics: nulls(v)}").status()).isEqualTo(Status.RED);
    assertThat(ruled(source, target, "{by: c, metrics: count, yellow: 5, red: 9}").status())
        .isEqualTo(Status.YELLOW);
    assertThat(ruled(source, target, "{metrics: values(c)}").summary())
        .endsWith("2 of 3 values on one side only");
    assertThat(
            ruled(
                    source,
                    target,
                    "{metrics: values(c), source_where: v > 0, target_where: c is not null}")
                .status())
        .isEqualTo(Status.GREEN);
  }

  @Test
  void floatsThatOnlyTheirOrderSetsApartAreGreen() {
    String rows =
        "select (n % 2 * 2 - 1) * 1e9 / n::float8 as v from generate_series(1, 20000) n order by ";
    Database source = PostgresServer.INSTANCE.database().execute("create table t as " + rows + "n");
    Database target =
        PostgresServer.INSTANCE.database().execute("create table t as " + rows + "md5(n::text)");
    Verdict verdict = ruled(source, target, "{metrics: [sum(v), avg(v)]}");
    assertThat(verdict.rules().getFirst().figures())
        .anyMatch(it -> !it.source().equals(it.target()));
    assertThat(verdict.status()).isEqualTo(Status.GREEN);
  }

  @Test
  void aLesserDepthSaysSoAndSeesLess() {
    Database source = table("id int, v int", "1,5;2,7");
    Database swapped = table("id int, v int", "1,7;2,5");
    Database other = table("id int, v int", "1,5;2,8");
    assertThat(Product.verdict(source, swapped, "t", "--depth", "metrics").summary())
        .isEqualTo("2 rows on each side, compared by metrics only");
    assertThat(Product.verdict(source, other, "t", "--depth", "metrics").summary())
        .endsWith("(sum(v), max(v))");
    assertThat(
            Product.verdict(source, other, "t", "--depth", "metrics", "--tolerance", "v=1")
                .status())
        .isEqualTo(Status.YELLOW);
    assertThat(Product.verdict(source, other, "t", "--depth", "count").status())
        .isEqualTo(Status.GREEN);
    assertThat(
            Product.verdict(source, other, "t", "--depth", "count", "--target-where", "id = 1")
                .status())
        .isEqualTo(Status.RED);
    assertThat(
            Product.verdict(source, other, "t", "--depth", "count", "--where", "id = 9").status())
        .isEqualTo(Status.YELLOW);
    assertThat(Product.verdict(source, table("id int", "1;2"), "t", "--depth", "metrics").status())
        .isEqualTo(Status.RED);
  }

  /** More values than one table in memory holds. */
  @Test
  void javaAndSqlTellTheSameValuesApart() {
    String fill =
        "create table t as select n % 90001 as id, 'c' || n % 7 as c, md5((n % 40009)::text) as h"
            + " from generate_series(1, 100000) n; create table d as select md5(n::text) as h from"
            + " generate_series(5, 50000) n";
    Verdict verdict =
        ruled(
            PostgresServer.INSTANCE.database().execute(fill).with(Streaming.ALLOW),
            PostgresServer.INSTANCE.database().execute(fill).with(Streaming.FORBID),
            "{by: c, metrics: [stats(id), stats(h)]}",
            "--rule",
            "{unique: id}",
            "--rule",
            "{references: {columns: h, table: d}}");
    assertThat(verdict.rules())
        .extracting(Verdict.RuleResult::summary)
        .containsExactly(
            "91 figures agree",
            "9,999 source rows and 9,999 target rows with an earlier row's id",
            "14 source rows and 14 target rows with a value of h that d lacks");
    assertThat(
            ruled(
                    PostgresServer.INSTANCE.database().execute(fill),
                    table("id int", ""),
                    "{by: id, metrics: count}")
                .summary())
        .contains("up to 10,000 groups");
  }

  @Test
  void aSampleSeesOnlyItsKeysAndSeesThemAll() {
    Database source =
        PostgresServer.INSTANCE
            .database()
            .execute(
                "create table t as select n * 1000 as id, 0 as v from generate_series(1, 20000) n");
    Database target =
        PostgresServer.INSTANCE
            .database()
            .execute(
                "create table t as select n * 1000 as id, 1 as v from generate_series(1, 20000) n");
    Verdict verdict =
        Product.verdict(
            source, target, "t", "--key", "id", "--sample", "2%", "--rule", "{metrics: count}");
    assertThat(verdict.sample()).isEqualTo("2%");
    assertThat(verdict.rows().changed()).isEqualTo(verdict.rows().source()).isBetween(380L, 420L);
    assertThat(verdict.rules().getFirst().figures().getFirst().source()).isEqualTo("20000");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "delete from t returning id",
        "with d as (delete from t returning id) select * from d",
        "select nextval(''s'') as v",
        "select 1 as v; delete from t"
      })
  void aQueryCannotWriteEvenAsTheOwner(String sql) {
    Database database = table("id int", "1").execute("create sequence s");
    assertThat(Product.diffAsOwner(database, "t", "--rule", "{sql: '" + sql + "'}").status())
        .isEqualTo(2);
    assertThat(database.queryOne("select count(*) || ' ' || nextval('s') from t")).isEqualTo("1 1");
  }

  @Test
  void aSliceStaysText(@TempDir Path folder) throws IOException {
    Database database = table("id int", "1");
    Path config =
        Files.writeString(
            folder.resolve("c.yaml"),
            """
            platforms: {a: {url: '%s'}, b: {url: '%s'}}
            checks: {t: {source: {platform: a, table: t}, target: {platform: b, table: t}, rules: {q: {sql: "select :slice::text as v, 'a :slice' as w"}}}}
            """
                .formatted(database.url(), Product.alias(database.url())));
    assertThat(
            Product.run("run", "t", "x' || 'y\\", "--here", "--json", "--config", config.toString())
                .verdict()
                .rules()
                .getFirst()
                .figures())
        .extracting(Verdict.Figure::source)
        .containsExactly("x' || 'y\\", "a :slice");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{metrics: max(pin)}",
        "{by: pin, metrics: count}",
        "{metrics: values(pin)}",
        "{metrics: stats(pin)}",
        "{unique: pin}",
        "{sql: select * from t}",
        "{sql: select max(pin) as v from t}",
        "{metrics: count = sum(pin)}"
      })
  void noRuleShowsAMaskedValue(String rule) {
    Product.Outcome outcome =
        Product.diff(
            table("pin int", "48151623;48151623"),
            table("pin int", "48151623;7"),
            "t",
            "--mask",
            "pin",
            "--depth",
            "rules",
            "--rule",
            rule,
            "--metrics");
    assertThat(outcome.status()).isPositive();
    assertThat(outcome.out() + outcome.err()).contains("pin").doesNotContain("48151623");
  }

  @Test
  void aMaskHoldsForAColumnThatIsNotCompared() {
    Database both = table("id int, phone text", "1,SECRET;2,SECRET");
    for (Product.Outcome outcome :
        List.of(
            Product.diff(
                both,
                both,
                "t",
                "--mask",
                "type:text",
                "--exclude",
                "phone",
                "--rule",
                "{unique: phone}"),
            Product.diff(
                table("id int", "1;2"),
                both,
                "t",
                "--mask",
                "phone",
                "--rule",
                "{unique: phone, side: target}"))) {
      assertThat(outcome.out()).contains("phone=[masked]").doesNotContain("SECRET");
    }
  }

  @Test
  void textThatHasNoTypeIsNotGreenByItsTotals(@TempDir Path folder) throws IOException {
    List<String> diff =
        List.of(
            "diff",
            "a",
            "--source",
            Files.writeString(folder.resolve("a.csv"), "day,v\n2027-01-01,10\n").toString(),
            "--target",
            Files.writeString(folder.resolve("b.csv"), "day,v\n2020-01-01,99\n").toString());
    Function<String, Product.Outcome> with =
        options ->
            Product.run(
                Stream.concat(diff.stream(), Stream.of(options.split("\\|")))
                    .toArray(String[]::new));
    assertThat(with.apply("--depth|rules|--rule|{metrics: max(day)}").out())
        .startsWith("YELLOW")
        .contains("?types=");
    assertThat(with.apply("--depth|rules|--rule|{metrics: max(v)}").out()).startsWith("RED");
    assertThat(with.apply("--depth|metrics").out())
        .startsWith("YELLOW")
        .contains("the files state no type");
    assertThat(with.apply("--mask|type:number").out()).contains("name the columns");
    Path expect =
        Files.writeString(
            folder.resolve("e.yaml"),
            "expect: {columns: {v: {min: 0}}, conditions: {exact: id <= 9007199254740992}}");
    assertThat(
            Product.run(
                    "profile",
                    Files.writeString(folder.resolve("p.csv"), "id,v\n9007199254740993,N/A\n1,2\n")
                        .toString(),
                    "--expect",
                    expect.toString())
                .out())
        .contains("1 of 3 expectations met", "exact: 1 row fails");
  }

  @Test
  void filesTakeRulesSlicesAndProfiles(@TempDir Path folder) throws IOException {
    Path files = Files.createDirectory(folder.resolve("files"));
    Files.writeString(
        files.resolve("t.csv"),
        """
        id,code,amount,since,until_day
        1,a,1.50,2026-12-01,2027-01-02
        1,a,4,2027-01-02,
        2,x,2,2026-12-01,
        """);
    Files.writeString(files.resolve("codes.csv"), "code\na\n");
    Path config =
        Files.writeString(
            folder.resolve("c.yaml"),
            """
            platforms: {a: {url: '%s'}, b: {url: '%s'}}
            checks:
              t:
                source: {platform: a, table: t}
                target: {platform: b, table: t}
                slice: {column: dt, source: {valid_from: since, valid_until: until_day}}
                rules: {big: {metrics: sum(amount), where: amount > 3}, known: {references: {columns: code, table: codes}, side: source}}
            """
                .formatted(
                    files,
                    table(
                            "id int, code text, amount numeric, dt date",
                            "1,a,4,2027-01-02;2,x,2,2027-01-02")
                        .url()));
    assertThat(
            Product.run("run", "t", "2027-01-02", "--here", "--json", "--config", config.toString())
                .verdict()
                .summary())
        .isEqualTo("2 rows equal; known: 1 source row with a value of code that codes lacks");
    Path expect =
        Files.writeString(
            folder.resolve("e.yaml"),
            "expect: {columns: {code: {values: [a]}, until_day: {nulls: 50%, max: 2027-01-02}},"
                + " conditions: {small: amount < 3}}");
    assertThat(Product.run("profile", files.toString(), "t", "--expect", expect.toString()).out())
        .contains(
            "1 of 4 expectations met",
            "'x' in 1 row",
            "small: 1 row fails",
            "sum 7.5",
            "min 2026-12-01");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {metrics: summ(v)}                 | there is no metric 'summ'
          {metrics: sum(w)}                  | there is no column w
          {metrics: sum(c)}                  | c is text, which has no sum
          {metrics: count, unique: v}        | needs just one of
          {unique: v, by: c}                 | 'by' does not go with
          {metrics: count, yellow: 2, red: 1} | red must be at least
          {sql: 'select :slice as v'}        | its batch needs a slice
          {references: {columns: v, table: t, to: c}} | v is integer, but c in t is text
          """)
  void aFaultyRuleIsNamed(String rule, String message) {
    Database database = table("v int, c text", "1,a");
    Product.Outcome outcome = Product.diff(database, database, "t", "--rule", rule);
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out() + outcome.err()).contains(message);
  }
}
