package dev.lockstep.system.pipeline;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.PostgresServer;
import dev.lockstep.system.support.Up;
import java.io.IOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Tables that test the size of the messages. */
class LargeTablesTest extends Pipeline {
  @Override
  String[] checks() {
    return new String[] {Up.check("large", ""), Up.check("wide", "")};
  }

  @Test
  void aLargeTableIsDrilledInChunksAndEstimatedPastTheBudget() throws IOException {
    up.onBoth(
        "create table large as select n as id, md5(n::text) as v from generate_series(1, 800000) n;"
            + " alter table large add primary key (id)");
    up.target.execute("update large set v = '' where id % 20 = 0");
    up.announceBoth("large", MONDAY);
    assertThat(kafka.verdict("large", 1).rows())
        .isEqualTo(new Verdict.RowCounts(800_000, 800_000, 760_000, 40_000, 0, 0, true));
    assertThat(PostgresServer.INSTANCE.scans("\"large\")"))
        .as("scans of the whole table")
        .isEqualTo(2);

    up.target.execute("update large set v = ''");
    kafka.announce("new", "large", MONDAY);
    Verdict verdict = kafka.verdict("large", 2);
    assertThat(verdict.rows())
        .isEqualTo(new Verdict.RowCounts(800_000, 800_000, 0, 800_000, 0, 0, false));
    assertThat(verdict.differences()).hasSize(100);
  }

  @Test
  void aWideTableWithAHugeCellFitsInItsMessages() {
    String columns =
        IntStream.range(0, 1500).mapToObj(i -> ", n::smallint as c" + i).collect(joining());
    up.onBoth(
        "create table wide as select n as id, ''::text as big"
            + columns
            + " from generate_series(1, 200) n");
    up.target.execute(
        "update wide set big = repeat('x', 20000000) where id = 1; update wide set c1499 = 0");
    up.announceBoth("wide");
    Verdict verdict = kafka.verdict("wide", 1);
    assertThat(verdict.summary()).isEqualTo("200 rows missing, 200 extra");
    assertThat(verdict.columns()).hasSize(1502);
  }
}
