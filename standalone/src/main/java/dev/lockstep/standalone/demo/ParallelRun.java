package dev.lockstep.standalone.demo;

import dev.lockstep.cli.batch.BatchClient;
import dev.lockstep.cli.batch.Pending;
import dev.lockstep.cli.terminal.Terminal;
import dev.lockstep.cli.terminal.VerdictPrinter;
import dev.lockstep.model.Both;
import dev.lockstep.model.message.Batch;
import dev.lockstep.model.verdict.Status;
import java.io.PrintWriter;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A few nights of two platforms running the same jobs, with faults of the kinds that migrations
 * have.
 */
final class ParallelRun {
  static final LocalDate FIRST_DAY = LocalDate.of(1996, 3, 4);

  private static final Map<String, String> DAY_COLUMNS =
      Map.of("orders", "o_orderdate", "lineitem", "l_shipdate");

  private final Warehouse legacy;
  private final Warehouse dws;
  private final BatchClient client;
  private final PrintWriter out;
  private final List<String> surprises = new ArrayList<>();

  ParallelRun(Both<Warehouse> warehouses, BatchClient client, PrintWriter out) {
    legacy = warehouses.source();
    dws = warehouses.target();
    this.client = client;
    this.out = out;
  }

  /** Returns whether every verdict was the one that the data calls for. */
  boolean play() {
    night(0, "Both platforms run their jobs, and announce each table on Kafka.");
    for (String table : List.of("orders", "lineitem", "customer")) {
      runBoth(table, 0, "", "green");
    }

    night(1, "The new orders job rounds the prices of urgent orders.");
    runBoth(
        "orders",
        1,
        "update orders set o_totalprice = round(o_totalprice) where o_orderpriority = '1-URGENT'"
            + " and o_orderdate = '"
            + day(1)
            + "'",
        "red rounding");
    runBoth("lineitem", 1, "", "green");
    say("The job is fixed, and only dws runs again.");
    load(dws, "orders", 1);
    expect("green", dws, "orders", 1);

    night(2, "A join drops the lines shipped by rail, and a narrow column cuts addresses short.");
    runBoth(
        "lineitem",
        2,
        "delete from lineitem where l_shipmode = 'RAIL' and l_shipdate = '" + day(2) + "'",
        "red missing-group");
    runBoth("customer", 2, "update customer set c_address = left(c_address, 39)", "red truncation");

    night(3, "dws is down for a night.");
    for (int day : List.of(3, 4)) {
      load(legacy, "orders", day);
      client.announce(batch(legacy, "orders", day));
    }
    night(4, "dws catches up on two days in one batch, but its supplier job never runs.");
    load(dws, "orders", 3);
    load(dws, "orders", 4);
    expect("green", dws, "orders", 3, 4);
    expect("error", legacy, "supplier", 4);

    out.println();
    out.println(
        surprises.isEmpty()
            ? "Every planted fault was found, and nothing else."
            : "Not as planted: " + String.join("; ", surprises));
    return surprises.isEmpty();
  }

  private void runBoth(String table, int day, String fault, String expected) {
    load(legacy, table, day);
    client.announce(batch(legacy, table, day));
    load(dws, table, day);
    if (!fault.isEmpty()) {
      dws.execute(fault);
    }
    expect(expected, dws, table, day);
  }

  /** What is expected is a status, and then the kinds of its causes. */
  private void expect(String expected, Warehouse warehouse, String table, int... days) {
    var printer = new VerdictPrinter(out, false, false);
    try (Pending pending = client.announceAndWatch(batch(warehouse, table, days))) {
      List<String> found = new ArrayList<>();
      Status status =
          pending.await(verdict -> {
            printer.print(verdict);
            verdict.causes().forEach(cause -> found.add(cause.kind().label()));
          });
      found.add(0, status.label());
      if (!String.join(" ", found).equals(expected)) {
        surprises.add(
            table + " " + day(days[0]) + " is " + String.join(" ", found) + ", not " + expected);
      }
    }
  }

  private static void load(Warehouse warehouse, String table, int day) {
    if (DAY_COLUMNS.containsKey(table)) {
      String where = " where " + DAY_COLUMNS.get(table) + " = '" + day(day) + "'";
      warehouse.execute(
          "delete from "
              + table
              + where
              + "; insert into "
              + table
              + " select * from staging."
              + table
              + where);
    }
  }

  private static Batch batch(Warehouse warehouse, String table, int... days) {
    return new Batch(
        warehouse.name(), table, IntStream.of(days).mapToObj(ParallelRun::day).toList(), null);
  }

  private static String day(int number) {
    return FIRST_DAY.plusDays(number).toString();
  }

  private void night(int number, String story) {
    out.println();
    out.println(Terminal.bold(day(number)) + "  " + story);
  }

  private void say(String story) {
    out.println(" ".repeat(12) + story);
  }
}
