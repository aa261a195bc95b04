package dev.lockstep.standalone.demo;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Both;
import dev.lockstep.model.Problem;
import dev.lockstep.model.config.Login;
import dev.lockstep.standalone.embedded.Postgres;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.StringReader;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.postgresql.PGConnection;

/**
 * One of the demo's two databases. All generated rows wait in its staging schema, and batches copy
 * them out.
 */
record Warehouse(String name, Login owner) {
  private static final double SCALE = 0.02;
  private static final Map<String, String> KEYS =
      Map.of(
          "orders",
          "o_orderkey",
          "lineitem",
          "l_orderkey, l_linenumber",
          "customer",
          "c_custkey",
          "supplier",
          "s_suppkey");

  /** Both hold the history before the first day of the parallel run. */
  static Both<Warehouse> create(Postgres server, String readerPassword) {
    var admin = new Warehouse(Postgres.STATE_DATABASE, server.login(Postgres.STATE_DATABASE));
    Both<Warehouse> both =
        new Both<>("legacy", "dws").map(name -> new Warehouse(name, server.login(name)));
    admin.execute("create user checker password '" + readerPassword + "' in role pg_read_all_data");
    admin.execute("create database legacy");
    both.source().execute("create schema staging");
    KEYS.forEach((table, key) -> both.source().generate(TpchTable.getTable(table), key));
    both.source()
        .execute(
            """
            insert into orders select * from staging.orders where o_orderdate < '%1$s';
            insert into lineitem select * from staging.lineitem where l_shipdate < '%1$s';
            insert into customer select * from staging.customer;
            insert into supplier select * from staging.supplier\
            """
                .formatted(ParallelRun.FIRST_DAY));
    admin.execute("create database dws template legacy");
    return both;
  }

  String url() {
    return owner.url();
  }

  void execute(String sql) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw new Problem("cannot write the demo's data", e.getMessage());
    }
  }

  private <E extends TpchEntity> void generate(TpchTable<E> table, String key) {
    String name = table.getTableName();
    String columns =
        table.getColumns().stream()
            .map(column -> column.getColumnName() + " " + type(column))
            .collect(joining(", "));
    execute(
        "create table "
            + name
            + " ("
            + columns
            + ", primary key ("
            + key
            + ")); create unlogged table staging."
            + name
            + " ("
            + columns
            + ")");
    var rows = new StringBuilder();
    // The generator ends each line with a separator.
    table
        .createGenerator(SCALE, 1, 1)
        .forEach(row -> rows.append(row.toLine()).setCharAt(rows.length() - 1, '\n'));
    try (Connection connection = connect()) {
      connection
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyIn(
              "copy staging." + name + " from stdin (delimiter '|')",
              new StringReader(rows.toString()));
    } catch (SQLException | IOException e) {
      throw new Problem("cannot load the demo's data", e.getMessage());
    }
  }

  private static String type(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> "bigint";
      case INTEGER -> "integer";
      case DATE -> "date";
      case DOUBLE -> "numeric(12,2)";
      case VARCHAR -> "varchar(" + column.getType().getPrecision().orElseThrow() + ")";
    };
  }

  private Connection connect() throws SQLException {
    return DriverManager.getConnection(owner.url(), owner.properties());
  }
}
