package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.config.Config;
import dev.lockstep.model.plan.Method;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.platforms.Job;
import dev.lockstep.platforms.Platform;
import dev.lockstep.platforms.probe.Probe;
import dev.lockstep.platforms.scan.Measured;
import dev.lockstep.platforms.scan.Wanted;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.PostgresServer;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Server;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PostgresTest extends Conformance {
  @Override
  public Map<Way, Method> methods() {
    return Map.of(
        Way.BOTH_MAY_STREAM,
        Method.NATIVE,
        Way.SUBJECT_IN_SQL,
        Method.NATIVE,
        Way.BOTH_IN_SQL,
        Method.NATIVE);
  }

  @Override
  public String numbers() {
    return "select generate_series(1::bigint, 500000) as n";
  }

  /** Pairs on which one of PostgreSQL's own hashes collides. */
  @ParameterizedTest
  @CsvSource({
    "numeric, 1.5, -1.5",
    "numeric, 1, 10000",
    "numeric, NaN, Infinity",
    "bigint, 1, 4294967296",
    "bigint, 0, -1",
    "timestamp, 2000-01-01 00:00:00.000001, 2000-01-01 01:11:34.967296",
    "timestamp, 2000-01-01 00:00:00, 1999-12-31 23:59:59.999999",
    "time, 00:00:00.000001, 01:11:34.967296",
    "date, infinity, -infinity"
  })
  void nativeHashesDropNothing(String type, String one, String other) {
    Verdict verdict =
        bothWays(
            subject().table("t", "v " + type, one),
            reference().table("t", "v " + type, other),
            "t");
    assertThat(verdict)
        .extracting(Verdict::method, Verdict::status)
        .containsExactly(Method.NATIVE, Status.RED);
  }

  @Test
  void smallTablesShareAQueryThatWaitsForNoLock() throws SQLException {
    Database subject =
        subject()
            .table("a", "id int, v float8, s text", "1,0.1,x;2,~,~")
            .table("b", "id int", "1")
            .execute(
                "create view c as select * from b",
                "create table d as select generate_series(1, 5000) id, repeat('x', 500) s");
    Config config =
        Config.parse("platforms: {a: {url: '" + subject.url() + "', streaming: forbid}}", Map.of());
    try (var platform = new Platform(config.platform("a"), Probe.Depth.QUICK);
        Connection load = subject.connect();
        Statement statement = load.createStatement()) {
      Job job = platform.job();
      List<Wanted> wanted =
          Stream.of("d", "a", "b", "c")
              .map(table -> new Wanted(LakeConformance.scan(job, table), Optional.empty()))
              .toList();
      Map<Wanted, Measured> together = job.measureSmall(wanted);
      assertThat(together).containsOnlyKeys(wanted.get(1), wanted.get(2));
      assertThat(together.get(wanted.get(1)).measurement())
          .usingRecursiveComparison()
          .ignoringFields("measuredAt")
          .withComparatorForType(BigDecimal::compareTo, BigDecimal.class)
          .isEqualTo(job.measure(wanted.get(1).scan()).measurement());
      load.setAutoCommit(false);
      statement.execute("lock table b");
      assertThat(job.measureSmall(wanted)).isEmpty();
    }
  }

  @Test
  void aBitStringTooLongForANumberIsNotComparedWithOne() {
    Database subject = subject().execute("create table t as select 1 as id, 5::bit(8) as b");
    Database reference = reference().execute("create table t as select 1 as id, 5::bit(64) as b");
    assertThat(bothWays(subject, reference, "t").summary())
        .startsWith("1 row equal; b was not compared");
  }

  /** A column of another type keeps the pair from the native method. */
  @Test
  void md5IsTheSameInSqlAndInJava() {
    Database subject = subject();
    Database reference = reference();
    List<TypeCase> cases =
        typeCases().filter(type -> !type.type().matches("jsonb?|.*\\[]")).toList();
    List<String> columns =
        IntStream.range(0, cases.size())
            .mapToObj(i -> "c" + i + " " + cases.get(i).type())
            .toList();
    List<List<String>> rows =
        IntStream.range(0, 15)
            .mapToObj(row -> cases.stream().map(type -> type.part(row, true)).toList())
            .toList();
    subject.table("t", columns, rows).execute("alter table t add other int");
    reference.table("t", columns, rows).execute("alter table t add other bigint");
    Verdict verdict = bothWays(subject, reference, "t", "--metrics");
    assertThat(verdict)
        .extracting(Verdict::method, Verdict::summary)
        .containsExactly(
            way() == Way.BOTH_MAY_STREAM ? Method.STREAMED : Method.MD5, "15 rows equal");
    assertThat(verdict.columns())
        .flatMap(Verdict.ColumnResult::metrics)
        .allMatch(metric -> metric.status() == Status.GREEN);
  }

  static List<Way> ways() {
    return List.of(Way.values());
  }

  @Override
  public Server server() {
    return PostgresServer.INSTANCE;
  }

  @Override
  public Stream<TypeCase> typeCases() {
    return Stream.concat(
        super.typeCases(),
        Stream.of(
            TypeCase.of(
                "numeric",
                "NaN",
                "Infinity",
                "-Infinity",
                "1e40 => 1" + "0".repeat(40),
                "-0.250000 => -0.25",
                "100000000",
                "12345678.00000001"),
            TypeCase.of("float8", "NaN", "-Infinity", "-0 => 0", "5e-324 => 4.9E-324"),
            TypeCase.of(
                "date",
                "infinity",
                "-infinity",
                "0044-03-15 BC => -0043-03-15",
                "5874897-12-31 => +5874897-12-31"),
            TypeCase.of("timetz", "10:00:00+08 => 02:00:00", "10:00:00+00 => 10:00:00"),
            TypeCase.of("int[]", "{} => []", "{1,NULL} => [1,null]", "{{1},{2}} => [[1],[2]]"),
            TypeCase.of("jsonb", "{\"a\": 1.0} => {\"a\":1}", "[]"),
            TypeCase.of("interval", "1 day", "1 mon"),
            TypeCase.of("inet", "10.0.0.1", "10.0.0.0/8"),
            TypeCase.of("money", "1.50 => 1.5", "-2"),
            TypeCase.of("bit(3)", "101 => 5", "000 => 0")));
  }

  @Test
  void domainsAndEnumsAreTheirValues() {
    Database subject =
        subject()
            .execute(
                "create domain cents as numeric(9,2); create domain price as cents; create type"
                    + " size as enum ('s', 'm')",
                "create table t (p price, s size); insert into t values (1.5, 'm')");
    assertThat(
            bothWays(subject, reference().table("t", "p numeric, s text", "1.500,m"), "t").status())
        .isEqualTo(Status.GREEN);
  }

  @Test
  void rowsHiddenByAPolicyAreAnError() {
    Database hidden =
        subject().table("t", "id int", "1;2").execute("alter table t enable row level security");
    assertThat(Product.verdict(hidden, reference().table("t", "id int", ""), "t").summary())
        .contains("row-level security");
  }

  @Test
  void evenAnOwnerOnlyReads() {
    Database database = subject().table("t", "id int", "1").execute("create sequence s");
    assertThat(Product.diffAsOwner(database, "t", "--where", "nextval('s') > 0").out())
        .contains("read-only transaction");
  }

  @Test
  void aParentsKeyIsNotTrustedAcrossItsChildren() {
    Database database =
        subject()
            .execute(
                "create table t (id int primary key); create table child () inherits (t); insert"
                    + " into t values (1); insert into child values (1)");
    assertThat(Product.verdict(database, database, "t", "--key", "id").status())
        .isEqualTo(Status.YELLOW);
  }

  @Test
  void aFailureInTheMiddleOfAScanIsAnError() {
    Database database =
        subject()
            .execute(
                "create view t as select n, 1 / (50000 - n) as v from generate_series(1, 60000) n");
    assertThat(Product.verdict(database, database, "t").summary()).contains("division by zero");
  }
}
