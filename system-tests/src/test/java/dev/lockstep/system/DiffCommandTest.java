package dev.lockstep.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Child;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.PostgresServer;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiffCommandTest {
  private final Database source = PostgresServer.INSTANCE.database();
  private final Database target = PostgresServer.INSTANCE.database();

  private static void assertRefusal(Product.Outcome outcome, String cause) {
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out() + outcome.err())
        .hasLineCount(1)
        .contains(cause)
        .doesNotContain(Server.PASSWORD)
        .doesNotContain("Exception");
  }

  @Test
  void printsRowsSoThatNoDifferenceIsInvisibleAndNoValueIsACommand() {
    source.table("t", "id int, v text", "1,a;2,~;3,b;4,c");
    target.table("t", "id int, v text", "1,a ;2,NULL;3,\u001b[2Jb");
    assertThat(Product.diff(source, target, "t", "--key", "id").out())
        .isEqualTo(
            """
            RED     t  3 rows changed (v), 1 missing
                    4 rows on the source, 3 on the target, 0 equal
                    changed  id=1  v: a → "a "
                    changed  id=2  v: NULL → "NULL"
                    changed  id=3  v: b → \\u001b[2Jb
                    missing  id=4
            """);
  }

  @Test
  void countsStayExactFarBeyondTheSample() {
    source.execute(
        "create table t as select n as id, n as v, n * 0.1::float8 as f from generate_series(1,"
            + " 700000) n");
    target.execute(
        "create table t as select n as id, n + n % 2 as v, n / 10::float8 as f from"
            + " generate_series(4, 700002) n");
    Verdict verdict = Product.verdict(source, target, "t", "--key", "id", "--samples", "9");
    assertThat(verdict.rows())
        .isEqualTo(new Verdict.RowCounts(700_000, 699_999, 349_999, 349_998, 3, 2, true));
    assertThat(verdict.differences())
        .hasSize(9)
        .extracting(Verdict.Difference::kind)
        .contains(Verdict.Difference.Type.values());
    assertThat(verdict.columns())
        .extracting(Verdict.ColumnResult::changed)
        .containsExactly(0L, 1000L, 0L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "n * 0.1", "n % 50 * 0.1"})
  void floatNoiseInManyLikeRowsWithNoKeyIsYellow(String other) {
    String table =
        "create table t as select 'n' as w, %s as a, (%2$s)::float8 * %3$s as b, n / 7 *"
            + " 0.1::float8 * %3$s as c from generate_series(1, 20000) n";
    source.execute(table.formatted("0.1::float8 + 0.2::float8", other, "1"));
    target.execute(table.formatted("0.3::float8", other, "(1 + (n % 3 - 1) * 1e-12::float8)"));
    assertThat(Product.verdict(source, target, "t").rows())
        .isEqualTo(new Verdict.RowCounts(20_000, 20_000, 20_000, 0, 0, 0, true));
    target.execute("update t set c = -1 where ctid = '(0,9)'");
    assertThat(Product.verdict(source, target, "t").rows())
        .isEqualTo(new Verdict.RowCounts(20_000, 20_000, 19_999, 0, 1, 1, true));
  }

  @Test
  void reservationsAreYellowAndALostColumnIsRed() {
    source.table("t", "id int, cust text, loaded int, odd int", "1,a,1,1");
    target.table(
        "t", "id int, customer text, loaded int, odd date, audit int", "1,a,2,2027-01-03,0");
    Verdict verdict =
        Product.verdict(source, target, "t", "--rename", "cust=customer", "--exclude", "loaded");
    assertThat(verdict.status()).isEqualTo(Status.YELLOW);
    assertThat(verdict.notes())
        .containsExactly(
            "odd was not compared: it is integer on the source and date on the target",
            "the column audit exists only on the target");
    assertThat(Product.verdict(source, target, "t", "--exclude", "loaded").summary())
        .isEqualTo("1 row equal; the target lacks cust");
    assertThat(Product.verdict(source, source, "t", "--where", "id = 2").summary())
        .isEqualTo("0 rows equal; the filter matches no row on either side");
  }

  @Test
  void platformsAndSchemasGoByName(@TempDir Path folder) throws IOException {
    source
        .execute("create schema sales")
        .table("sales.a", "id int, loaded int", "1,1")
        .table("sales.b", "id int", "1");
    target
        .execute("create schema dw")
        .table("dw.a", "id int, loaded int", "1,2")
        .table("dw.b", "id int", "1")
        .table("dw.c", "id int", "");
    Path config =
        Files.writeString(
            folder.resolve("c.yaml"),
            "platforms:\n  old: {url: '"
                + source.url()
                + "'}\n  new: {url: '"
                + target.url()
                + "'}\n");
    Product.Outcome outcome =
        Product.run(
            "diff",
            "--config",
            config.toString(),
            "--source",
            "old",
            "--target",
            "new",
            "SALES.*",
            "dw.*",
            "--exclude",
            "loaded");
    assertThat(outcome.out()).endsWith("2 tables: 2 green\n");
    assertThat(outcome.err()).isEqualTo("only on the target, and not compared: c\n");
    assertRefusal(
        Product.run(
            "diff", "--config", config.toString(), "--source", "olf", "--target", "new", "a"),
        "no platform 'olf' (did you mean 'old'?)");
  }

  @Test
  void aWrongCallGetsOneLineWithNoPassword() {
    source.table("t", "id int", "1");
    Function<String, Product.Outcome> from =
        url -> Product.run("diff", "--source", url, "--target", source.url(), "t");
    assertRefusal(
        from.apply(source.url().replace("checker", "nobody")), "password authentication failed");
    assertRefusal(
        from.apply(source.url().replace(source.name(), "nowhere")), "\"nowhere\" does not exist");
    assertRefusal(
        from.apply(source.url().replace("postgresql", "postgres")),
        "must start with one of jdbc:postgresql:");
    assertRefusal(from.apply(source.url().replaceFirst(":\\d+/", ":port/")), "cannot connect");
    assertRefusal(
        from.apply("jdbc:postgresql://checker:" + Server.PASSWORD + "@127.0.0.1/db"), "URL");
    assertRefusal(from.apply("jdbc:mariadb://checker:" + Server.PASSWORD + "@127.0.0.1/db"), "URL");
    assertRefusal(from.apply("jdbc:presto://127.0.0.1/memory?password=" + Server.PASSWORD), "port");
    assertRefusal(
        from.apply(source.url()), "the source and the target are the same table, public.t");
    assertRefusal(Product.diff(source, source, "t", "--key", "idd"), "no column idd");
    assertRefusal(Product.diff(source, source, "t", "--tolerance", "id=much"), "not a tolerance");
    assertRefusal(Product.diff(source, source, "t", "--sorce", source.url()), "--sorce");
    assertRefusal(Product.diff(source, source, "x*"), "no table");
    assertRefusal(Product.diff(source, source, "t", "--password=" + Server.PASSWORD), "--password");
    assertRefusal(Product.diff(source, source, "t", "-p" + Server.PASSWORD), "unknown option -p");
    assertRefusal(
        from.apply("jdbc:oracle:thin:checker/" + Server.PASSWORD + "@127.0.0.1:1:x"),
        "jdbc:oracle:");
    assertRefusal(
        from.apply("jdbc:postgresql://me@corp:" + Server.PASSWORD + "@127.0.0.1/db"),
        "a login before its host");
  }

  @Test
  void aFilterCannotEndItsStatement() {
    source.table("t", "id int", "1");
    String owner = PostgresServer.INSTANCE.ownerUrl(source.name());
    assertRefusal(
        Product.run(
            "diff",
            "--source",
            owner,
            "--target",
            owner,
            "t",
            "--where",
            "true)) to stdout; commit; delete from t; copy (select 1 where (true"),
        "semicolon");
    assertThat(source.queryOne("select count(*) from t")).isEqualTo("1");
  }

  @Test
  @Tag("slow")
  void aTerminalGetsProgressThatMakesWayForAColouredVerdict(@TempDir Path folder)
      throws SQLException {
    source.table("t", "id int", "1");
    target.table("t", "id int", "1");
    Child diff;
    try (Connection blocker = source.connect();
        Statement statement = blocker.createStatement()) {
      statement.execute("begin; lock table t");
      diff =
          Product.launch(
              folder,
              "-Dlockstep.terminal=true -Dlockstep.colour=true",
              List.of("diff", "--source", source.url(), "--target", target.url(), "t"));
      diff.awaitUntil(
          () -> diff.output().contains("rows read: 0 from the source, 1 from the target"));
    }
    assertThat(diff.exitStatus()).isZero();
    assertThat(diff.output())
        .containsOnlyOnce("\n")
        .containsPattern("\r\\e\\[K(\\e\\[\\d+m)+GREEN");
  }

  @Test
  @Tag("slow")
  void anInterruptStopsTheQueriesOnTheServer(@TempDir Path folder) {
    source.execute("create view t as select pg_sleep(600)::text as v");
    Callable<String> running =
        () ->
            source.queryOne(
                "select count(*) from pg_stat_activity where wait_event = 'PgSleep' and datname ="
                    + " current_database()");
    Product.start(
            folder, "diff", "--source", source.url(), "--target", Product.alias(source.url()), "t")
        .awaitUntil(() -> !running.call().equals("0"))
        .close();
    Awaitility.await().until(running, "0"::equals);
  }
}
