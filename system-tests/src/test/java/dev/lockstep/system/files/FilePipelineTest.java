package dev.lockstep.system.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.Both;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Up;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A folder as a platform of {@code lockstep up}, checked by slices. */
@Tag("slow")
class FilePipelineTest extends FileFixture {
  @Test
  void eachPartitionIsJudgedWithoutReadingTheOthers() throws Exception {
    write("lake/text/day=2027-01-04/part-0.csv", "id;amount\n1;1,50\n2;2\n");
    parquet(
        "lake/columnar/day=2027-01-04/part-0.parquet",
        "from (values (1, 1.5), (2, 2)) t(id, amount)");
    write("lake/text/day=2027-01-05/part-0.csv", "id;amount\n\"being written");
    write("lake/columnar/day=2027-01-05/part-0.parquet", "being written");
    var platforms = new Both<>("lake", "new");
    String byDay = "slice: {column: day}";
    var up = new Up(folder);
    up.configure(
        "  lake: {url: lake}\n",
        Up.check(platforms, "text", byDay),
        Up.check(platforms, "columnar", byDay));
    up.start();
    try (up) {
      for (String table : List.of("text", "columnar")) {
        up.target
            .table(
                table,
                "id int, day date, amount numeric",
                "1,2027-01-04,1.5;2,2027-01-04,3;3,2027-01-05,1")
            .execute("alter table " + table + " add primary key (id)");
        up.kafka.announce("lake", table, "2027-01-04");
        up.kafka.announce("new", table, "2027-01-04");
        Verdict verdict = up.kafka.verdict(table, 1);
        assertThat(verdict.rows())
            .as(verdict::summary)
            .isEqualTo(new Verdict.RowCounts(2, 2, 1, 1, 0, 0, true));
        assertThat(verdict.differences().get(0).columns())
            .isEqualTo(Map.of("amount", new Verdict.Change("2", "3")));

        up.kafka.announce("lake", table, "2027-01-05");
        up.kafka.announce("new", table, "2027-01-05");
        assertThat(up.kafka.verdict(table, 2).status()).isEqualTo(Status.ERROR);
      }
    }
  }
}
