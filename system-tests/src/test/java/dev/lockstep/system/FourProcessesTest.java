package dev.lockstep.system;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.messaging.boot.Boot;
import dev.lockstep.model.Both;
import dev.lockstep.model.Json;
import dev.lockstep.model.Names;
import dev.lockstep.model.Threads;
import dev.lockstep.model.message.Task;
import dev.lockstep.model.message.Topics;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Trigger;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.standalone.embedded.Broker;
import dev.lockstep.standalone.embedded.Ports;
import dev.lockstep.system.support.Child;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.Kafka;
import dev.lockstep.system.support.PostgresServer;
import dev.lockstep.system.support.PrestoServer;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Up;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/**
 * The four services as production runs them: each a process, on a broker and a database of their
 * own.
 */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FourProcessesTest {
  private static final List<String> TPCH =
      List.of("region", "nation", "supplier", "customer", "part", "partsupp", "orders", "lineitem");
  private static final Map<String, String> KEYS =
      Map.of("orders", "key: orderkey", "lineitem", "key: [orderkey, linenumber]");

  private static final String TOKEN = "api_token: " + "t".repeat(32) + "\n";

  private final Database copy = PostgresServer.INSTANCE.database();
  private final Database state = PostgresServer.INSTANCE.database();
  private final Map<String, Child> services = new LinkedHashMap<>();
  private final Map<String, Integer> ports = new HashMap<>();
  private final int kafkaPort = Ports.any();
  private final int reportPort = Ports.any();
  private final int coordinatorPort = Ports.any();
  private final Locale locale = Locale.getDefault();
  private Path folder;
  private String coordinatorConfig;
  private Broker broker;
  private Kafka kafka;

  @BeforeAll
  void start(@TempDir Path temporary) throws IOException {
    folder = temporary;
    Boot.ignoreLocale();
    broker = Broker.start(folder.resolve("kafka"), kafkaPort);
    String checks =
        "checks:\n"
            + TPCH.stream()
                .map(
                    table -> Up.check(table, KEYS.getOrDefault(table, "")).replace("old", "presto"))
                .collect(joining())
            + Stream.of(
                    Up.check("slow", ""),
                    Up.check("steady", ""),
                    Up.check("plain", ""),
                    Up.check("urgent", "priority: 5"),
                    Up.check("punctual", "deadline: 4s"),
                    Up.check("blocker", ""))
                .map(check -> check.replace("old", "single"))
                .collect(joining())
            + Up.check("restored", "").replace("old", "absent")
            + Up.check("unserved", "timeout: 2s").replace("old", "nobody");
    String owner = PostgresServer.INSTANCE.ownerUrl(state.name());
    String stateful =
        "state: {url: '"
            + owner.replaceFirst("\\?.*", "")
            + "', user: postgres, password: '"
            + owner.replaceFirst(".*password=", "")
            + "'}\n";
    coordinatorConfig = TOKEN + stateful + checks;
    start("coordinator", coordinatorConfig, coordinatorPort);
    start("comparator", stateful, Ports.any());
    start(
        "report",
        TOKEN + stateful + "coordinator: {url: 'http://127.0.0.1:" + coordinatorPort + "'}\n",
        reportPort);
    startCollector("new", copy.url(), 4);
    kafka = new Kafka(kafkaPort);
  }

  @AfterAll
  void stop() {
    services.values().forEach(Child::close);
    kafka.close();
    broker.close();
    Locale.setDefault(locale);
  }

  /**
   * Each is told only what it needs: no collector knows the state database, and no other service a
   * platform.
   */
  private void start(String name, String config, int port) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve(name + ".yaml"),
            "kafka: {bootstrap: '127.0.0.1:" + kafkaPort + "'}\n" + config);
    Child service = Product.startService(name.replaceFirst("-.*", ""), file, port);
    services.put(name, service);
    ports.put(name, port);
    service.awaitUntil(() ->
        Product.ready(port)
            && Product.get(port, "/q/health/live").statusCode() == 200
            && Product.get(port, "/q/metrics").statusCode() == 200);
  }

  private void startCollector(String platform, String url, int concurrency) throws IOException {
    if (!services.containsKey("collector-" + platform)) {
      start(
          "collector-" + platform,
          "platforms: {" + platform + ": {url: '" + url + "', concurrency: " + concurrency + "}}\n",
          Ports.any());
    }
  }

  @Test
  void prestosTpchTablesAgreeWithTheirCopyUntilOneValueIsWrong() throws Exception {
    String presto = PrestoServer.INSTANCE.tpchUrl();
    startCollector("presto", presto, 2);
    for (String table : TPCH) {
      copyFromPresto(presto, table);
      kafka.announce("presto", table, "night-1");
      kafka.announce("new", table, "night-1");
    }
    assertThat(TPCH)
        .map(table -> kafka.verdict(table, 1).summary())
        .containsExactly(
            "5 rows equal",
            "25 rows equal",
            "100 rows equal",
            "1,500 rows equal",
            "2,000 rows equal",
            "8,000 rows equal",
            "15,000 rows equal",
            "60,175 rows equal");

    copy.execute(
        "update lineitem set extendedprice = extendedprice + 0.01 where orderkey = 1 and linenumber"
            + " = 2");
    kafka.announce("new", "lineitem", "night-1");
    Verdict red = kafka.verdict("lineitem", 2);
    assertThat(red.status()).isEqualTo(Status.RED);
    assertThat(red.rows()).isEqualTo(new Verdict.RowCounts(60_175, 60_175, 60_174, 1, 0, 0, true));
    assertThat(red.differences())
        .singleElement()
        .satisfies(row -> {
          assertThat(row.key())
              .containsExactly(Map.entry("orderkey", "1"), Map.entry("linenumber", "2"));
          assertThat(row.columns()).containsOnlyKeys("extendedprice");
          assertThat(row.columns().get("extendedprice").source()).isEqualTo("56688.12");
        });
    assertThat(kafka.alerts("lineitem", 1).get(0).verdictId()).isEqualTo(red.id());
    assertThat(
            Json.read(Product.get(reportPort, "/api/verdicts/" + red.id()).body(), Verdict.class))
        .isEqualTo(red);
  }

  @Test
  void aTaskOutlivesItsLeaseWhileItRunsAndItsCollectorWhenThatDies() throws Exception {
    try (Connection gate = closedGate("slow")) {
      announce("slow");
      Kafka.await(this::blockedScans, "1"::equals);
      Threads.sleep(Task.LEASE.plusSeconds(3));
      assertThat(kafka.read(Topics.tasks("single")))
          .filteredOn(task -> task.value().contains("\"slow\"") && task.value().contains("Measure"))
          .hasSize(1);
      services.remove("collector-single").kill();
      gate.commit();
    }
    startCollector("single", copy.url(), 1);
    assertThat(kafka.verdict("slow", 1).status()).isEqualTo(Status.GREEN);
  }

  @Test
  void aFullBudgetHoldsTasksAndTheUrgentGoFirst() throws Exception {
    copy.execute("create table plain as select 1 as id; create table urgent as select 1 as id");
    try (Connection gate = closedGate("blocker")) {
      announce("blocker");
      Kafka.await(this::blockedScans, "1"::equals);
      announce("plain");
      announce("urgent");
      Kafka.await(
          () ->
              state.queryOne(
                  "select count(*) from coordinator.tasks where platform = 'single' and attempts ="
                      + " 0"),
          "2"::equals);
      gate.commit();
    }
    assertThat(kafka.verdict("urgent", 1).source().measuredAt())
        .isBefore(kafka.verdict("plain", 1).source().measuredAt());
  }

  @Test
  void aCheckThatIsTakenOutEndsItsRunsAndCanBePutBack() throws Exception {
    copy.execute("create table restored as select 1 as id");
    kafka.announce("absent", "restored", "a");
    kafka.announce("new", "restored", "a");
    kafka.awaitMeasured("new", "restored", 1);
    String config = coordinatorConfig;
    services.remove("coordinator").close();
    start("coordinator", config.replaceFirst(".*restored.*\n", ""), coordinatorPort);
    startCollector("absent", copy.url(), 1);
    Kafka.await(
        () -> state.queryOne("select count(*) from coordinator.tasks where platform = 'absent'"),
        "0"::equals);
    services.remove("coordinator").close();
    start("coordinator", config, coordinatorPort);
    assertThat(kafka.verdict("restored", 1).summary()).startsWith("the check was removed");
    kafka.announce("absent", "restored", "a");
    kafka.announce("new", "restored", "a");
    assertThat(kafka.verdict("restored", 2).status()).isEqualTo(Status.GREEN);
  }

  @Test
  void anEventThatWasOnTimeMissesNoDeadlineForBeingUnread() throws Exception {
    startCollector("single", copy.url(), 1);
    copy.execute("create table punctual as select 1 as id");
    kafka.announce("single", "punctual", "a");
    kafka.awaitMeasured("single", "punctual", 1);
    // A killed consumer keeps its partition until its session ends, so the next one reads late.
    services.remove("coordinator").kill();
    kafka.announce("new", "punctual", "a");
    start("coordinator", coordinatorConfig, coordinatorPort);
    assertThat(kafka.verdict("punctual", 1).status()).isEqualTo(Status.GREEN);
  }

  @Test
  void aCheckIsAppliedThroughReportByWhoeverHasTheToken() throws Exception {
    startCollector("single", copy.url(), 1);
    copy.execute("create table applied as select 1 as id");
    String more = coordinatorConfig + Up.check("applied", "").replace("old", "single");
    Path file = folder.resolve("more.yaml");
    String[] apply = {
      "apply", "--config", file.toString(), "--url", "http://localhost:" + reportPort
    };
    Files.writeString(file, more.replace("t".repeat(32), "u".repeat(32)));
    assertThat(Product.run(apply).err()).contains("this needs the api_token");
    assertThat(Product.get(coordinatorPort, "/internal/checks").statusCode()).isEqualTo(403);
    Files.writeString(file, more);
    assertThat(Product.run(apply).out()).isEqualTo("added   applied\nin force now: 1 added\n");
    announce("applied");
    assertThat(kafka.verdict("applied", 1).status()).isEqualTo(Status.GREEN);
  }

  @Test
  void twoCollectorsKeepToOneLimitAndTwoCoordinatorsFireOnce() throws Exception {
    for (String name : List.of("collector-pair", "collector-pair2")) {
      start(
          name,
          "platforms: {pair: {url: '" + copy.url() + "&ApplicationName=pair', concurrency: 2}}\n",
          Ports.any());
    }
    start("coordinator-second", coordinatorConfig, Ports.any());
    copy.execute(
        "create table crowd as select '' as v; create view crowded as select pg_sleep(0.6)::text as"
            + " v");
    String check =
        "  %s: {source: {platform: pair, table: crowded}, target: {platform: new, table: crowd}}\n";
    Path file =
        Files.writeString(
            folder.resolve("crowd.yaml"),
            Product.run(
                        "export",
                        "--config",
                        folder.resolve("report.yaml").toString(),
                        "--port",
                        "" + reportPort)
                    .out()
                + IntStream.range(0, 16)
                    .mapToObj(i -> check.formatted("crowd" + i))
                    .collect(joining())
                + Up.check(new Both<>("pair", "new"), "crowd", "schedule: {cron: '*/3 * * * * *'}")
                + TOKEN);
    Instant begun = Instant.now();
    assertThat(Product.run("apply", "--config", file.toString(), "--port", "" + reportPort).err())
        .isEmpty();
    kafka.announce("pair", "crowded", "a");
    kafka.announce("new", "crowd", "a");
    List<Integer> atOnce = new ArrayList<>();
    Kafka.await(
        () -> {
          atOnce.add(
              Integer.valueOf(
                  copy.queryOne(
                      "select count(*) from pg_stat_activity where application_name = 'pair' and"
                          + " state = 'active'")));
          return kafka.read(Topics.VERDICTS).stream()
              .map(ConsumerRecord::key)
              .filter(key -> key.matches("crowd\\d+"))
              .distinct()
              .count();
        },
        count -> count == 16);
    assertThat(Collections.max(atOnce)).isEqualTo(2);
    assertThat(List.of("collector-pair", "collector-pair2"))
        .allSatisfy(name ->
            assertThat(Product.get(ports.get(name), "/q/metrics").body())
                .containsPattern("lockstep_tasks_seconds_count.*measure"));
    long fired =
        Kafka.await(
                () ->
                    kafka.verdicts("crowd").stream()
                        .filter(it -> it.trigger() == Trigger.SCHEDULE)
                        .toList(),
                all -> all.size() >= 3)
            .getLast()
            .source()
            .generation();
    assertThat(fired)
        .isLessThanOrEqualTo(Duration.between(begun, Instant.now()).toSeconds() / 3 + 1);
    Stream.of("collector-pair", "collector-pair2", "coordinator-second")
        .map(services::remove)
        .forEach(Child::close);
    Files.writeString(file, Files.readString(file).replaceAll("(?m)^  crowd.*\n", ""));
    assertThat(
            Product.run("apply", "--remove", "--config", file.toString(), "--port", "" + reportPort)
                .err())
        .isEmpty();
  }

  @Test
  void aPlatformWithNoCollectorEndsInAnError() {
    copy.execute("create table unserved (id int)");
    kafka.announce("new", "unserved", "a");
    kafka.awaitMeasured("new", "unserved", 1);
    kafka.announce("nobody", "unserved", "a");
    assertThat(kafka.verdict("unserved", 1).summary())
        .isEqualTo(
            "the run did not end within 2s: no measurement came from nobody (is its collector"
                + " running?)");
  }

  @Test
  void aLostConnectionToTheStateDatabaseLosesNothing() throws Exception {
    startCollector("single", copy.url(), 1);
    copy.execute("create table steady as select 1 as id");
    Database admin = PostgresServer.INSTANCE.database();
    admin.execute(
        "alter database " + state.name() + " allow_connections false",
        "select pg_terminate_backend(pid) from pg_stat_activity where datname = '"
            + state.name()
            + "'");
    announce("steady");
    Kafka.await(
        () -> services.get("coordinator").output(),
        output -> output.contains("coordinator is waiting"));
    admin.execute("alter database " + state.name() + " allow_connections true");
    assertThat(kafka.verdict("steady", 1).status()).isEqualTo(Status.GREEN);
    assertThat(kafka.read(Topics.DEAD_LETTERS)).isEmpty();
  }

  /** Makes a view whose scans wait until the returned connection commits. */
  private Connection closedGate(String view) throws IOException, SQLException {
    startCollector("single", copy.url(), 1);
    copy.execute("create view " + view + " as select pg_advisory_xact_lock_shared(1)::text as v");
    Connection gate = copy.connect();
    gate.setAutoCommit(false);
    gate.createStatement().execute("select pg_advisory_xact_lock(1)");
    return gate;
  }

  private String blockedScans() {
    return copy.queryOne(
        "select (count(*) / 2)::text from pg_stat_activity where wait_event = 'advisory' and"
            + " datname = current_database()");
  }

  private void announce(String table) {
    kafka.announce("single", table, "a");
    kafka.announce("new", table, "a");
  }

  /** Through plain JDBC, so that none of Lockstep's reading is on both sides of the comparison. */
  private void copyFromPresto(String url, String table) throws SQLException {
    try (Connection from = DriverManager.getConnection(url + "?user=test");
        Connection to = copy.connect();
        ResultSet rows = from.createStatement().executeQuery("select * from " + table)) {
      ResultSetMetaData columns = rows.getMetaData();
      List<String> definitions = new ArrayList<>();
      List<String> casts = new ArrayList<>();
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        String type = Names.fold(columns.getColumnTypeName(i)).replace("double", "float8");
        definitions.add(columns.getColumnName(i) + " " + type);
        casts.add("?::" + type);
      }
      copy.execute("create table " + table + " (" + String.join(", ", definitions) + ")");
      to.setAutoCommit(false);
      PreparedStatement insert =
          to.prepareStatement(
              "insert into " + table + " values (" + String.join(", ", casts) + ")");
      while (rows.next()) {
        for (int i = 1; i <= casts.size(); i++) {
          insert.setString(i, rows.getString(i));
        }
        insert.addBatch();
      }
      insert.executeBatch();
      to.commit();
    }
  }
}
