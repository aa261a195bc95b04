package dev.lockstep.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.PostgresServer;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitTest {
  private final Database old = PostgresServer.INSTANCE.database();
  private final Database fresh = PostgresServer.INSTANCE.database();
  @TempDir Path folder;

  private Product.Outcome init(String source, String target, String... more) {
    return Product.run(
        Stream.concat(
                Stream.of(
                    "init", "--source", source, "--target", target, "--out", file().toString()),
                Stream.of(more))
            .toArray(String[]::new));
  }

  private Path file() {
    return folder.resolve("new.yaml");
  }

  private List<Check> checks() throws IOException {
    return Config.parse(Files.readString(file()), Map.of()).checks();
  }

  @Test
  void itWritesWhatItFoundAndSaysSo() throws IOException {
    old.execute(
        "create table orders (id int primary key, cust_no int not null, note varchar(90),"
            + " order_date date, fax text)",
        "create table lines as select n / 3 as order_id, n % 3 as line_no, n * 1.5::numeric(3,1) as"
            + " price from generate_series(1, 30) n",
        "create view recent as select * from orders",
        "create table archive (id int)");
    fresh.execute(
        "create table ods_orders (id int primary key, customer_number int, note varchar(40),"
            + " order_date date not null, loaded_at timestamp)",
        "create table ods_lines (order_id int, line_no int, price numeric, loaded_at timestamp)",
        "create table scratch (x int)");
    Product.Outcome outcome =
        init(old.url(), fresh.url(), "--find-keys", "--trial", "--names", "legacy,dws");
    assertThat(outcome.out().replace(file().toString(), "FILE"))
        .isEqualTo(
            """
            wrote FILE, with 2 checks on trial
              keys         1 declared, 1 found in the data
              slices       1 by a column, 1 whole
              tiers        2 small
              renamed      orders.cust_no → customer_number
              by the load  on dws: loaded_at (2 tables)
              no partner   on legacy: archive, recent
              no partner   on dws: scratch
              schema       lines: only the target has loaded_at
              schema       orders: the target lacks fax
              schema       orders: only the target has loaded_at
              schema       orders: note is narrower on the target: character varying(90) → character varying(40)
              schema       orders: NOT NULL on the source alone: cust_no
              schema       orders: NOT NULL on the target alone: order_date
            A URL's password is not in the file: set LEGACY_PASSWORD and DWS_PASSWORD to it.
            """);
    String text = Files.readString(file());
    assertThat(text)
        .doesNotContain(Server.PASSWORD)
        .contains(
            "    # exclude: [loaded_at]\n",
            "# Only on legacy, and so not checked:\n#   archive\n#   recent\n")
        .contains(
            """
              # paired by the likely rule * → ods_*
              # its key is unique in the source's 30 rows
              # schema: only the target has loaded_at
              lines:
                source: {platform: legacy, table: lines}
                target: {platform: dws, table: ods_lines}
                key: [order_id, line_no]
                tier: small
                trial: true
            """,
            "    rename: {cust_no: customer_number}\n    slice: {column: order_date}\n");
    assertThat(
            Config.parse(text, Map.of("DWS_PASSWORD", Server.PASSWORD))
                .platform("dws")
                .login()
                .url())
        .isEqualTo(fresh.url());
  }

  @Test
  void aTierGoesByTheLargerEstimateAndATablesPartitionsCount() throws IOException {
    String tables =
        "create table big (d int) partition by list (d); create table big1 partition of big for"
            + " values in (1); create table big2 partition of big for values in (2); create table"
            + " tiny (d int); create view seen as select 1 as d";
    old.execute(tables);
    fresh.execute(tables, "update pg_class set reltuples = 6e7 where relname in ('big1', 'big2')");
    assertThat(init(old.url(), fresh.url()).out())
        .contains("1 small, 1 medium, 1 large (1 of unknown size; --count reads them)");
    assertThat(checks())
        .extracting(check -> check.name() + " " + check.terms().priority())
        .containsExactly("big -10", "seen 0", "tiny 10");
    Files.delete(file());
    assertThat(init(old.url(), fresh.url(), "--count").out()).contains("2 small, 1 large\n");
  }

  @Test
  void noKeyIsProposedForRowsThatRepeatOrForNoRows() throws IOException {
    String tables =
        "create table twice as select n / 2 as id from generate_series(1, 9) n; create table bare"
            + " (id int)";
    old.execute(tables);
    fresh.execute(tables);
    assertThat(init(old.url(), fresh.url(), "--find-keys").out())
        .contains("keys         2 with none\n");
    assertThat(checks()).hasSize(2).allMatch(check -> check.rules().key().isEmpty());
  }

  @Test
  void anyNameStaysAName() throws IOException {
    List<String> names = List.of("${HOME}", "a*", "a.b", "a/b", "null", "x\nchecks: {}", "订单 #1");
    for (String name : names) {
      old.execute("create table \"%1$s\" (\"%1$s\" int, \"gone\n%1$s\" date)".formatted(name));
      fresh.execute("create table \"%1$s\" (\"%1$s\" int)".formatted(name));
    }
    assertThat(init(old.url(), fresh.url()).status()).isZero();
    assertThat(checks())
        .extracting(check -> TableName.parse(check.tables().target().table()).name())
        .containsExactlyElementsOf(names);
  }

  @Test
  void aLaterCallKeepsAnEarlierConfigAndAddsWhatItLacks() throws IOException {
    old.execute(
        "create schema hr; create table hr.staff (id int); create table hr.pay (id int); create"
            + " table hr.x_a (id int); create schema ods; create table ods.hr_staff (id int);"
            + " create table ods.hr_pay (id int); create table ods.hr_x_a (id int)",
        "grant usage on schema hr, ods to public");
    Path earlier =
        Files.writeString(
            folder.resolve("earlier.yaml"),
            """
            platforms:
              db: {url: '%s', zone: Asia/Shanghai}
            kafka: {bootstrap: "${BROKERS}"}
            tiers: {small: {priority: 1}}
            checks:
              pay: {source: {platform: db, table: hr.pay}, target: {platform: db, table: ods.hr_pay}, where: id > 0}
              xs: {source: {platform: db, table: hr.x_*}, target: {platform: db, table: ods.hr_x_*}}
            """
                .formatted(old.url()));
    Product.Outcome outcome =
        init("db", "db", "--config", earlier.toString(), "--tables", "hr.*=ods.hr_*", "--trial");
    assertThat(outcome.out())
        .as(outcome.err())
        .contains("with 1 new check on trial")
        .doesNotContain("no partner");
    assertThat(Files.readString(file())).contains("${BROKERS}", "zone: Asia/Shanghai");
    assertThat(Config.load(file()).checkSet().changesFrom(Config.load(earlier).checkSet()))
        .extracting(change -> change.kind() + " " + change.name())
        .containsExactly("ADDED medium", "ADDED large", "ADDED hr.staff");
  }

  @Test
  void aMaskedColumnCanBeAKeyButNoSliceAndTheMaskKeyStaysPrivate() throws IOException {
    String table =
        "create table t as select n as id, current_date as dt from generate_series(1, 5) n";
    old.execute(table);
    fresh.execute(table);
    Path earlier =
        Files.writeString(
            folder.resolve("earlier.yaml"),
            "platforms: {vault: {url: '%s', mask: '*'}}\nmask_key: %s\n"
                .formatted(old.url(), "k".repeat(32)));
    assertThat(init("vault", fresh.url(), "--config", earlier.toString(), "--find-keys").out())
        .contains("1 found in the data", "1 whole")
        .doesNotContain("cannot run");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file())))
        .isEqualTo("rw-------");
  }

  @Test
  void aFolderOfFilesCanBeASide() throws IOException {
    Path files = Files.createDirectory(folder.resolve("export"));
    Files.writeString(files.resolve("Orders.csv"), "Order ID;Qty\n1;5\n2;5\n");
    Files.writeString(files.resolve("empty.csv"), "");
    fresh.execute("create table orders (order_id int, quantity int)");
    assertThat(init(files.toString(), fresh.url(), "--find-keys").out())
        .contains("not read     on old: empty: ");
    assertThat(checks().get(0).rules().key()).containsExactly("Order ID");
    assertThat(checks().get(0).rules().rename())
        .isEqualTo(Map.of("Order ID", "order_id", "Qty", "quantity"));
  }

  @Test
  void aWrongCallWritesNothing() throws IOException {
    old.execute("create table a (id int)");
    fresh.execute("create table b (id int)");
    assertThat(init(old.url(), PostgresServer.INSTANCE.ownerUrl(old.name())).err())
        .contains("the source and the target are the same table, public.a");
    assertThat(init(old.url(), fresh.url()).err()).contains("no table has a partner");
    assertThat(init(old.url(), fresh.url(), "--tables", "z*").err())
        .contains("no table on old matches z*");
    assertThat(init(old.url(), fresh.url(), "--tables", "a").err())
        .contains("'a' must have one star");
    assertThat(init(old.url(), fresh.url(), "--names", "a,a").err())
        .contains("--names takes two names");
    assertThat(file()).doesNotExist();
    Files.writeString(file(), "mine");
    assertThat(init(old.url(), fresh.url()).err()).contains("exists already");
    assertThat(file()).hasContent("mine");
  }
}
