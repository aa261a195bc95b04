package dev.lockstep.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Child;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.PostgresServer;
import dev.lockstep.system.support.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A scan over several connections, in a JVM that is told of 16 cores. */
@Tag("slow")
class SplitScanTest {
  private static final int ROWS = 120_000;
  private static final int CONCURRENCY = 3;

  private final Database source = sparse();
  private final Database target = sparse();

  @TempDir Path folder;

  /** With so few rows on a page, the table has six parts. */
  private static Database sparse() {
    return PostgresServer.INSTANCE
        .database()
        .execute(
            "create table t with (fillfactor = 10, autovacuum_enabled = off) as select n as id, n *"
                + " 0.01 as amount, nullif(n % 9, 0) / 7::float8 as f, repeat(md5(n::text), 3) as"
                + " body from generate_series(1, "
                + ROWS
                + ") n");
  }

  @Test
  void givesTheAnswerOfOneConnection() throws IOException {
    source.execute("insert into t select * from t where id = 1");
    target.execute(
        "update t set amount = -amount where id % 1000 = 0", "delete from t where id = 77");
    Verdict whole =
        Product.verdict(source, target, "t", "--key", "id", "--metrics", "--xor-md5", "body");
    Verdict split = verdict(diff("--key", "id", "--xor-md5", "body"));

    assertThat(split.rows())
        .isEqualTo(new Verdict.RowCounts(ROWS + 1, ROWS - 1, ROWS - 121, 120, 2, 0, true));
    assertThat(split.columns()).isEqualTo(whole.columns());
    assertThat(split.differences()).isEqualTo(whole.differences());
    assertThat(split.notes())
        .isEqualTo(whole.notes())
        .anyMatch(note -> note.contains("repeats in 1 "));
  }

  /** Each update moves rows to other pages, and keeps the table's sum. */
  @Test
  void readsOneSnapshotOnNoMoreConnectionsThanAllowed() throws IOException, SQLException {
    Child diff = diff("--samples", "0");
    long most = 0;
    try (Connection writer = source.connect();
        Statement statement = writer.createStatement()) {
      while (diff.handle().isAlive()) {
        statement.execute(
            "update t set amount = amount + case when id % 2 = 0 then 1 else -1 end where id % 5000"
                + " < 2");
        most = Math.max(most, connections());
      }
    }
    Verdict verdict = verdict(diff);

    assertThat(most).isBetween(2L, (long) CONCURRENCY);
    assertThat(verdict.rows().source()).isEqualTo(ROWS);
    assertThat(verdict.columns().get(1).metrics())
        .filteredOn(metric -> metric.name().equals("sum"))
        .extracting(Verdict.Metric::status)
        .containsExactly(Status.GREEN);
  }

  @Test
  void goesOnAloneWhenNoSecondConnectionIsToBeHad() throws IOException {
    source.execute("alter database " + source.name() + " connection limit 1");

    assertThat(verdict(diff()).summary()).isEqualTo("120,000 rows equal");
  }

  /** The leader is held at the second index until a REINDEX of the first has queued behind it. */
  @Test
  void aHelperDoesNotQueueBehindAStatementThatWaitsForTheScan() throws IOException, SQLException {
    source.execute("create index first on t (id)", "create index second on t (f)");
    Child diff;
    CompletableFuture<Database> reindex;
    try (Connection blocker = source.connect();
        Statement statement = blocker.createStatement()) {
      statement.execute("begin; reindex index second");
      diff = diff();
      diff.awaitUntil(() -> waiting() == 1);
      reindex = CompletableFuture.supplyAsync(() -> source.execute("reindex index first"));
      diff.awaitUntil(() -> waiting() == 2);
    }

    assertThat(verdict(diff).summary()).isEqualTo("120,000 rows equal");
    assertThat(reindex).succeedsWithin(Duration.ofMinutes(1));
  }

  private long waiting() {
    return Long.parseLong(
        source.queryOne(
            "select count(*) from pg_stat_activity where wait_event_type = 'Lock' and datname ="
                + " current_database()"));
  }

  private long connections() {
    return Long.parseLong(
        source.queryOne(
            "select count(*) from pg_stat_activity where application_name = 'lockstep' and datname"
                + " = current_database()"));
  }

  private Child diff(String... options) throws IOException {
    Files.writeString(
        folder.resolve("lockstep.yaml"),
        "platforms:\n  old: {url: '%s', concurrency: %d}\n  new: {url: '%s'}\n"
            .formatted(source.url(), CONCURRENCY, target.url()));
    return Product.launch(
        folder,
        "-XX:ActiveProcessorCount=16",
        Stream.concat(
                Stream.of("diff", "--json", "--metrics", "--source", "old", "--target", "new", "t"),
                Stream.of(options))
            .toList());
  }

  private static Verdict verdict(Child diff) {
    return new Product.Outcome(diff.exitStatus(), diff.output(), "").verdict();
  }
}
