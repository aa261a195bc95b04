package dev.lockstep.system.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.compare.plan.Planner;
import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.measure.Measurement;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Method;
import dev.lockstep.model.plan.Reading;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.platforms.Job;
import dev.lockstep.platforms.Platform;
import dev.lockstep.platforms.probe.Probe;
import dev.lockstep.platforms.scan.Measured;
import dev.lockstep.platforms.scan.Wanted;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.Product;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The suite for an engine on which a query takes a second or so. It runs in the way that is the
 * engine's default; the doctor's test covers its other hashes and its streaming.
 */
interface LakeConformance extends SlowQueries, RowConformance, SliceConformance, RuleConformance {
  /**
   * Makes the table t of id, name, amount, at and then the partition column, day, in this format.
   */
  Database partitioned(String format, String values);

  /** Makes the files of one day of t unreadable. */
  void damage(Database database, String day) throws IOException;

  @Override
  default Way way() {
    return Way.SUBJECT_IN_SQL;
  }

  @Test
  default void aRepairOverwritesThePartitionsThatLoseRows() {
    String columns = "id int, name varchar(9), amount decimal(9,2), at timestamp(6), day date";
    String kept = "1,a,1,~,2027-01-01;2,b,2,~,2027-01-02;";
    Database reference =
        reference()
            .table(
                "t",
                columns,
                kept + "~,数'\\,-0.5,2027-01-01 10:00:00.000001,2027-01-02;4,d,4,~,2027-01-04");
    Database subject =
        partitioned(
                "PARQUET",
                subject()
                    .values(
                        columns, kept + "2,b,2,~,2027-01-02;~,x,0,~,2027-01-02;3,c,3,~,2027-01-03"))
            .with(null);
    assertThat(Repairs.turnGreen(reference, subject, "t", "--key", "id"))
        .contains("2027-01-03")
        .doesNotContain("'2027-01-01'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"PARQUET", "ORC"})
  default void aSliceReadsOnlyItsPartition(String format) throws IOException {
    String columns = "id int, name varchar(9), amount decimal(9,2), at timestamp(6), day date";
    String rows =
        "1,数据,-0.50,2027-01-01 10:00:00.000001,2027-01-01;2,~,~,~,2027-01-01;3,x,7,1969-12-31"
            + " 23:59:58.5,2027-01-02";
    Database subject = partitioned(format, subject().values(columns, rows)).with(null);
    Database reference = reference().table("t", columns, rows.replace(",7,", ",-7,"));
    Verdict verdict = Product.verdict(subject, reference, "t", "--key", "id", "--metrics");
    assertThat(verdict.summary()).isEqualTo("1 row changed (amount)");
    assertThat(verdict.method()).isNotEqualTo(Method.STREAMED);

    damage(subject, "2027-01-02");
    assertThat(rowsBySlice(subject, "day", List.of("2027-01-01"))).containsExactly(2L);
    assertThat(Product.verdict(subject, reference, "t").status()).isEqualTo(Status.ERROR);
  }

  @Test
  default void aDayKeptAsTextIsComparedWithADateWhereItLies() {
    Verdict verdict =
        Product.verdict(
            subject()
                .table(
                    "t",
                    "id int, day text",
                    "1,2027-01-03;2,2024-02-29 00:00:00.0;3,2027-02-29;4,20270103;5,~")
                .with(null),
            reference()
                .table(
                    "t",
                    "id int, day date",
                    "1,2027-01-03;2,2024-02-29;3,2027-03-01;4,2027-01-03;5,~"),
            "t",
            "--key",
            "id",
            "--metrics");
    assertThat(verdict.method()).isEqualTo(Method.MD5);
    assertThat(Subject.keys(verdict)).containsExactly("CHANGED [3]", "CHANGED [4]");
  }

  @Test
  default void smallTablesShareAQueryAndALargeOneGoesAlone() {
    Database subject = subject();
    subject
        .table("a", "id int, v float8, s text", "1,0.1,x;2,~,~")
        .table("b", "id int", "1;1")
        .table("c", "id int", "");
    subject.execute(
        "create table d as select n as id from (" + numbers() + ") numbers where n <= 10001");
    try (var platform = new Platform(PlatformConfig.ofUrl("a", subject.url()), Probe.Depth.QUICK)) {
      Job job = platform.job();
      List<Wanted> wanted =
          Stream.of("a", "b", "c", "d")
              .map(table -> new Wanted(scan(job, table), Optional.empty()))
              .toList();
      Map<Wanted, Measured> together = job.measureSmall(wanted);
      assertThat(together).containsOnlyKeys(wanted.get(0), wanted.get(2));
      Measurement alone = job.measure(wanted.get(0).scan()).measurement();
      Measurement shared = together.get(wanted.get(0)).measurement();
      assertThat(shared.buckets().encode()).isEqualTo(alone.buckets().encode());
      assertThat(shared.metrics())
          .usingRecursiveComparison()
          .withComparatorForType(BigDecimal::compareTo, BigDecimal.class)
          .isEqualTo(alone.metrics());
      assertThat(together.get(wanted.get(2)).measurement().rows()).isZero();
    }
  }

  /** Of a table whose key is id. */
  static Scan scan(Job job, String name) {
    Check check =
        Config.parse(
                "checks: {t: {source: {platform: a, table: t}, target: {platform: b, table: t},"
                    + " key: id}}",
                Map.of())
            .checks()
            .get(0);
    Description table = job.describe(name, Reading.PLAIN);
    return Planner.plan(check, new Both<>(table, table)).scan(Side.SOURCE, true);
  }

  static void overwrite(Path folder, String partition) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      List<Path> found =
          files
              .filter(file ->
                  Files.isRegularFile(file)
                      && file.toString().contains(partition)
                      && !file.getFileName().toString().startsWith("."))
              .toList();
      assertThat(found).isNotEmpty();
      for (Path file : found) {
        Files.write(file, "?".repeat((int) Files.size(file)).getBytes(UTF_8));
      }
    }
  }
}
