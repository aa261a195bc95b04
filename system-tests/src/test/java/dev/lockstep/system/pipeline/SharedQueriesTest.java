package dev.lockstep.system.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.Both;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.Kafka;
import dev.lockstep.system.support.PrestoServer;
import dev.lockstep.system.support.Up;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A lake's collector measures the small tables that wait in one query. */
class SharedQueriesTest extends Pipeline {
  private static final Both<String> LAKE_TO_NEW = new Both<>("lake", "new");
  private static final List<String> SMALL =
      IntStream.range(0, 8).mapToObj(i -> "small" + i).toList();

  private Database lake;

  @Override
  String platforms() {
    lake = PrestoServer.INSTANCE.database();
    return "  lake: {url: '" + lake.url() + "', concurrency: 1}\n";
  }

  @Override
  String[] checks() {
    return Stream.concat(
            SMALL.stream().map(table -> Up.check(LAKE_TO_NEW, table, "key: [id]")),
            Stream.of(Up.check(LAKE_TO_NEW, "endless", "timeout: 8s")))
        .toArray(String[]::new);
  }

  @Test
  void eachHasItsOwnVerdictAndOneThatIsStoppedTakesNoOtherWithIt() {
    for (String table : SMALL) {
      lake.table(table, "id int, name text", "1,a;2," + table);
      up.target.table(table, "id int, name text", "1,a;2," + table.replace('5', '6'));
    }
    announce(SMALL, MONDAY);
    assertVerdicts(1);
    assertThat(sharedQueries("%small%", "FINISHED")).isPositive();

    // The view is described in the first run, so that in the second it waits beside the others.
    lake.execute("create view endless as select 1 as v");
    up.target.table("endless", "v int", "1");
    announce(List.of("endless"), MONDAY);
    assertThat(kafka.verdict("endless", 1).status()).isEqualTo(Status.GREEN);
    lake.execute(
        "create or replace view endless as select max(linenumber) as v from"
            + " tpch.sf100000.lineitem");
    announce(
        Stream.of(SMALL.subList(0, 4), List.of("endless"), SMALL.subList(4, 8))
            .flatMap(List::stream)
            .toList(),
        TUESDAY);
    assertThat(kafka.verdict("endless", 2).summary()).startsWith("the run did not end within 8s");
    assertVerdicts(2);
    assertThat(sharedQueries("%endless%", "FAILED")).isPositive();
    Kafka.await(() -> queries("%endless%", "RUNNING"), count -> count == 0);
  }

  private void announce(List<String> tables, String day) {
    for (String platform : List.of("lake", "new")) {
      tables.forEach(table -> kafka.announce(platform, table, day));
    }
  }

  private void assertVerdicts(int number) {
    for (String table : SMALL) {
      assertThat(kafka.verdict(table, number).summary())
          .startsWith(table.equals("small5") ? "1 row changed (name)" : "2 rows equal");
    }
  }

  private int sharedQueries(String pattern, String state) {
    return queries("/* lockstep % */ select 0 as q" + pattern, state);
  }

  private int queries(String pattern, String state) {
    return Integer.parseInt(
        lake.queryOne(
            "select count(*) from system.runtime.queries where source = 'lockstep' and query like '%s' and state = '%s'"
                .formatted(pattern, state)));
  }
}
