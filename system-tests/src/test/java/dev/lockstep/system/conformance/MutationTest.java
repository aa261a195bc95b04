package dev.lockstep.system.conformance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.Both;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.DuckdbServer;
import dev.lockstep.system.support.MysqlServer;
import dev.lockstep.system.support.PostgresServer;
import dev.lockstep.system.support.PrestoServer;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Server;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** One small change to a random table, which every method must catch and place. */
class MutationTest {
  private static final AtomicInteger TABLES = new AtomicInteger();
  private static final Map<Server, Both<Database>> DATABASES = new ConcurrentHashMap<>();
  private static final List<String> TYPES =
      List.of(
          "int",
          "bigint",
          "decimal(12,3)",
          "decimal(30,10)",
          "float8",
          "varchar(20)",
          "text",
          "date",
          "timestamp(6)",
          "bytea");

  enum Mutation {
    SIGN,
    LAST_DIGIT,
    NULL,
    CHARACTER_TO_NEXT_COLUMN,
    ROWS_SWAP_A_VALUE,
    COLUMNS_SWAP_VALUES
  }

  @Property(seed = "1", tries = 36, shrinking = net.jqwik.api.ShrinkingMode.OFF)
  void onPostgres(@ForAll Mutation mutation, @ForAll Random random) {
    check(PostgresServer.INSTANCE, PostgresServer.INSTANCE, mutation, random);
  }

  @net.jqwik.api.Tag("slow")
  @Property(seed = "2", tries = 36, shrinking = net.jqwik.api.ShrinkingMode.OFF)
  void onMariadb(@ForAll Mutation mutation, @ForAll Random random) {
    check(MysqlServer.MARIADB, PostgresServer.INSTANCE, mutation, random);
  }

  @net.jqwik.api.Tag("slow")
  @Property(seed = "3", tries = 12, shrinking = net.jqwik.api.ShrinkingMode.OFF)
  void onPresto(@ForAll Mutation mutation, @ForAll Random random) {
    check(PrestoServer.INSTANCE, PostgresServer.INSTANCE, mutation, random);
  }

  @net.jqwik.api.Tag("slow")
  @Property(seed = "4", tries = 12, shrinking = net.jqwik.api.ShrinkingMode.OFF)
  void onDuckdb(@ForAll Mutation mutation, @ForAll Random random) {
    check(DuckdbServer.INSTANCE, DuckdbServer.INSTANCE, mutation, random);
  }

  private static void check(Server server, Server other, Mutation mutation, Random random) {
    // The columns 1 and 2 are of one type, which suits the mutation; up to five more are of any.
    String type =
        switch (mutation) {
          case SIGN -> TYPES.get(random.nextInt(5));
          case CHARACTER_TO_NEXT_COLUMN -> "text";
          default -> TYPES.get(random.nextInt(TYPES.size()));
        };
    List<String> types = new ArrayList<>(List.of("int", type, type));
    random.ints(random.nextInt(6), 0, TYPES.size()).forEach(i -> types.add(TYPES.get(i)));
    List<List<String>> rows = new ArrayList<>();
    for (int id = 0, count = 2 + random.nextInt(30); id < count; id++) {
      List<String> row = new ArrayList<>(List.of(Integer.toString(id)));
      for (int i = 1; i < types.size(); i++) {
        row.add(
            (id > 1 || i > 2) && random.nextInt(5) == 0
                ? null
                : value(types.get(i), random, 1 + id % 2 * 2 + i % 2));
      }
      rows.add(row);
    }
    List<String> columns =
        IntStream.range(0, types.size()).mapToObj(i -> "c" + i + " " + types.get(i)).toList();
    String table = "t" + TABLES.incrementAndGet();
    Both<Database> databases =
        DATABASES.computeIfAbsent(server, _ -> new Both<>(server.database(), other.database()));
    databases.source().table(table, columns, rows);
    databases.target().table(table, columns, rows);
    long changed = mutate(mutation, rows.get(0), rows.get(1));
    databases.target().table(table + "_mutant", columns, rows);

    for (Way way : Way.values()) {
      Database subject = databases.source().with(way.subject);
      Database reference = databases.target().with(way.reference);
      assertThat(Product.verdict(subject, reference, table).status())
          .as("%s %s", way, types)
          .isEqualTo(Status.GREEN);
      // With no key all columns are hashed as one; with a key that may repeat, row stores stream.
      Verdict keyless = Product.verdict(subject, reference, table, table + "_mutant");
      assertThat(keyless.rows().onlyTarget()).as("%s %s", way, keyless).isEqualTo(changed);
      Verdict keyed = Product.verdict(subject, reference, table, table + "_mutant", "--key", "c0");
      assertThat(keyed.rows().changed()).as("%s %s", way, keyed).isEqualTo(changed);
      assertThat(keyed.differences())
          .allMatch(difference -> difference.columns().containsKey("c1"));
    }
  }

  /** Returns how many rows have changed. */
  private static long mutate(Mutation mutation, List<String> row, List<String> next) {
    String cell = row.get(1);
    switch (mutation) {
      case SIGN -> row.set(1, "-" + cell);
      case LAST_DIGIT -> row.set(1, cell.substring(0, cell.length() - 1) + "7");
      case NULL -> row.set(1, null);
      case CHARACTER_TO_NEXT_COLUMN -> {
        row.set(1, cell.substring(0, cell.length() - 1));
        row.set(2, cell.substring(cell.length() - 1) + row.get(2));
      }
      case ROWS_SWAP_A_VALUE -> row.set(1, next.set(1, cell));
      case COLUMNS_SWAP_VALUES -> Collections.swap(row, 1, 2);
    }
    return mutation == Mutation.ROWS_SWAP_A_VALUE ? 2 : 1;
  }

  /** The last digit keeps the cells apart that a mutation swaps. */
  private static String value(String type, Random random, int lastDigit) {
    String date =
        LocalDate.ofEpochDay(random.nextInt(40_000) - 10_000).toString().substring(0, 8) + "1";
    return switch (type) {
          case "int" -> Integer.toString(1 + random.nextInt(100_000_000));
          case "bigint" -> Long.toString(1 + (random.nextLong() >>> (5 + random.nextInt(58))));
          case "decimal(12,3)", "float8" -> random.nextInt(1000) + ".0" + random.nextInt(10);
          case "decimal(30,10)" -> (random.nextLong() >>> 1) + ".00000000" + random.nextInt(10);
          case "date" -> date;
          case "timestamp(6)" -> date + "5 10:00:00.0" + random.nextInt(10);
          case "bytea" -> HexFormat.of().toHexDigits(random.nextInt()) + "0";
          default ->
              random
                  .ints(random.nextInt(6), 0, 8)
                  .mapToObj(i -> "1;:|\\ é数".substring(i, i + 1))
                  .collect(joining());
        }
        + lastDigit;
  }
}
