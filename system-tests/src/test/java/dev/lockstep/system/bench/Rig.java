package dev.lockstep.system.bench;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.Both;
import dev.lockstep.model.Json;
import dev.lockstep.model.Threads;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Child;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.MysqlServer;
import dev.lockstep.system.support.PostgresServer;
import dev.lockstep.system.support.PrestoServer;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Server;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyInputStream;

/** The servers of a benchmark, with memory enough for its tables, and the means to fill them. */
final class Rig {
  final Path folder;
  final int runs;
  private final PostgresServer postgres =
      new PostgresServer(
          List.of(
              "shared_buffers = '3GB'",
              "max_wal_size = '8GB'",
              "fsync = off",
              "autovacuum = off",
              "maintenance_work_mem = '512MB'"));
  private final MysqlServer mariadb =
      MysqlServer.MARIADB.with(
          "--innodb-buffer-pool-size=3G",
          "--innodb-log-file-size=1G",
          "--innodb-doublewrite=0",
          // Strict mode refuses the wide table for the longest row that it could have.
          "--innodb-strict-mode=0");
  private final Map<String, Database> platforms = new LinkedHashMap<>();

  Rig(Path folder, int runs) {
    this.folder = folder;
    this.runs = runs;
  }

  /** One of pg, pg2, mariadb, presto and presto2. Its server starts on first use. */
  Database platform(String name) {
    Database known = platforms.get(name);
    if (known == null) {
      Server server =
          switch (name) {
            case "mariadb" -> mariadb;
            case "presto" ->
                new PrestoServer(Map.of("pg", postgres.prestoCatalog(platform("pg2"))));
            case "presto2" -> platform("presto").server();
            default -> postgres;
          };
      known = server.database();
      platforms.put(name, known);
    }
    return known;
  }

  Database add(String name, Database database) {
    platforms.put(name, database);
    return database;
  }

  /** Other engines are filled from pg2, which must have the table. */
  void load(String name, List<Shape> tables) {
    Database database = platform(name);
    if (database.server() instanceof PostgresServer) {
      database.execute(
          tables.stream()
              .flatMap(table ->
                  Stream.of(
                      List.of(table.create(type -> type), table.fill()),
                      table.addKey(),
                      List.of("vacuum (freeze, analyze) " + table.name())))
              .flatMap(List::stream)
              .toArray(String[]::new));
      database.execute("checkpoint");
    } else if (database.server() instanceof MysqlServer) {
      tables.forEach(table -> copyToMariadb(database, table));
    } else {
      tables.forEach(table ->
          database.execute(
              "create table "
                  + table.name()
                  + " as select "
                  + table.fields().stream()
                      .map(field ->
                          field.type().equals("uuid")
                              ? "cast(" + field.name() + " as varchar) " + field.name()
                              : field.name())
                      .collect(joining(", "))
                  + " from pg.public."
                  + table.name()));
    }
  }

  void drop(Collection<String> names, List<Shape> tables) {
    names.forEach(name ->
        platform(name)
            .execute(
                tables.stream().map(table -> "drop table " + table.name()).toArray(String[]::new)));
  }

  /**
   * The median of several runs, in wall time and in the CPU that these platforms' servers spent.
   */
  Cost time(Both<String> pair, Runnable work) {
    List<Server> servers =
        Stream.of(pair.source(), pair.target())
            .map(name -> platform(name).server())
            .distinct()
            .toList();
    double[] wall = new double[runs];
    double[] cpu = new double[runs];
    for (int run = 0; run < runs; run++) {
      double before = servers.stream().mapToDouble(Server::cpuSeconds).sum();
      long start = System.nanoTime();
      work.run();
      wall[run] = (System.nanoTime() - start) / 1e9;
      Threads.sleep(Duration.ofMillis(100));
      cpu[run] = servers.stream().mapToDouble(Server::cpuSeconds).sum() - before;
    }
    return new Cost(Cost.percentile(wall, 50), Cost.percentile(cpu, 50));
  }

  /** A whole process, through the launcher. */
  List<Verdict> diff(Both<String> pair, String javaOptions, List<String> args) {
    List<String> command =
        new ArrayList<>(
            List.of(
                "diff",
                "--json",
                "--source",
                platform(pair.source()).url(),
                "--target",
                platform(pair.target()).url()));
    command.addAll(args);
    Child process = Product.launch(folder, javaOptions, command);
    assertThat(process.exitStatus()).as(process::output).isLessThan(2);
    return process
        .output()
        .lines()
        .filter(line -> line.startsWith("{"))
        .map(line -> Json.read(line, Verdict.class))
        .toList();
  }

  private void copyToMariadb(Database database, Shape table) {
    database.execute(
        table.create(type -> type.replace("timestamp", "datetime").replace("uuid", "char(36)")));
    database.execute(table.addKey().toArray(String[]::new));
    try (Connection from = platform("pg2").connect();
        Connection to = database.connect();
        Statement load = to.createStatement()) {
      load.execute("set sql_mode = ''");
      load.unwrap(org.mariadb.jdbc.Statement.class)
          .setLocalInfileInputStream(
              new PGCopyInputStream(
                  from.unwrap(PGConnection.class),
                  "copy (select * from "
                      + table.name()
                      + (table.key().isEmpty() ? "" : " order by " + table.key())
                      + ") to stdout"));

      load.execute(
          "load data local infile 'rows' into table " + table.name() + " character set utf8mb4");
      // Until its pages are written, the server would spend CPU on them during the runs.
      load.execute("flush tables " + table.name() + " for export");
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
