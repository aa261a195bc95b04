package dev.lockstep.system.conformance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.plan.Method;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.Product;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What MySQL and MariaDB share beyond the common suite. */
abstract class MysqlConformance extends Conformance {
  @Override
  public Map<Way, Method> methods() {
    return Map.of(Way.BOTH_MAY_STREAM, Method.STREAMED, Way.SUBJECT_IN_SQL, Method.MD5);
  }

  @Override
  public String numbers() {
    String hundred =
        IntStream.range(0, 100)
            .mapToObj(i -> "select " + i + " as d")
            .collect(joining(" union all ", "(", ")"));
    return "select 1 + a.d + 100 * b.d + 10000 * c.d as n from %1$s a, %1$s b, %1$s c where c.d < 50"
        .formatted(hundred);
  }

  @Test
  void oddAndFarValuesAreTheSameInSqlAndInJava() {
    Database subject =
        subject()
            .execute(
                "set sql_mode = 'ALLOW_INVALID_DATES'",
                "create table t (day date, at datetime(3), span time(6), f double, z decimal(6,2)"
                    + " zerofill)",
                "insert into t values ('0000-00-00', '0000-00-00', '-00:00:00.5', 5e-324, 10),"
                    + " ('2027-02-30', '2027-00-10 10:00:00.5', '838:00:00',"
                    + " -2.2250738585072014e-308, 0), ('0000-01-05', '0000-03-01', '-30:00:01',"
                    + " 1.9999999999999998, 0.5), ('0001-01-01', '0999-12-31', '00:00:00',"
                    + " 536870912, null)");
    Verdict verdict = bothWays(subject, subject.with(Streaming.ALLOW), "t", "--metrics");
    assertThat(verdict.status()).as(verdict::toString).isEqualTo(Status.GREEN);
    assertThat(verdict.columns())
        .flatMap(Verdict.ColumnResult::metrics)
        .allMatch(metric -> metric.status() == Status.GREEN);
  }

  @Test
  void standInsKeepTheirValues() {
    Database subject =
        subject()
            .execute(
                "create table t (id int primary key, flag tinyint(1), day date, big bigint"
                    + " unsigned, size enum('s','m'), bits bit(9), y year, z int(5) zerofill, gbk"
                    + " varchar(9) character set gbk, span time)",
                "insert into t values (1, 1, null, 18446744073709551615, 'm', 257, 2027, 42, '中国',"
                    + " '01:00:00'), (2, 2, '0000-00-00', 0, 's', 0, 2027, 0, '', '-838:00:01')");
    Database reference =
        reference()
            .table(
                "t",
                "id int, flag boolean, day date, big numeric, size text, bits int, y int, z int,"
                    + " gbk text, span time",
                "1,true,~,18446744073709551615,m,257,2027,42,中国,01:00:00;2,true,~,0,s,0,2027,0,,00:00:00");
    assertThat(bothWays(subject, reference, "t").differences())
        .singleElement()
        .extracting(Verdict.Difference::columns)
        .isEqualTo(
            Map.of(
                "flag",
                new Verdict.Change("2", "1"),
                "day",
                new Verdict.Change("0000-00-00", null),
                "span",
                new Verdict.Change("-838:00:01", "00:00:00")));
  }

  @Test
  void aKeyInAnotherCharsetIsFound() {
    Database subject =
        subject()
            .execute(
                "create table t (k varchar(9) character set latin1 primary key, v int)",
                "insert into t values ('mañana', 1), ('é', 1), ('x', 1)");
    assertThat(
            Subject.keys(
                bothWays(
                    subject, reference().table("t", "k text, v int", "mañana,2;é,2;x,1"), "t")))
        .containsExactly("CHANGED [mañana]", "CHANGED [é]");
  }

  @Test
  void aCharacterThatUnicodeLacksEqualsOnlyItself() {
    Database subject =
        subject()
            .execute(
                "create table t (id int primary key, v char(9) character set gbk)",
                "create table u like t",
                "insert into t values (1, x'C1F5FE9F'), (2, x'AAA1'), (3, '刘?'), (4, null)",
                "insert into u values (1, x'C1F5FE9F'), (2, x'AAA2'), (3, '刘?'), (4, null)");
    assertThat(
            bothWays(subject, reference().table("t", "id int, v text", "1,刘?;2,?;3,刘?;4,~"), "t")
                .differences())
        .extracting(difference -> difference.columns().get("v").source())
        .containsExactly("刘? [gbk C1F5FE9F]", "? [gbk AAA1]");
    assertThat(Subject.keys(Product.verdict(subject, subject.with(Streaming.ALLOW), "t", "u")))
        .containsExactly("CHANGED [2]");
  }

  @Test
  void chineseStoredInLatinColumnsIsReadInItsCharset() {
    Database subject =
        subject()
            .execute(
                "create table t (id int primary key, v char(9) character set latin1, w varchar(9))",
                "insert into t values (1, _latin1 x'D6D0B9FA', 'é'), (2, _latin1 x'8141', ''), (3,"
                    + " 'abc', null), (4, null, null), (5, _latin1 x'D6', null)");
    Database reference =
        reference().table("t", "id int, v text, w text", "1,中国,é;2,乤,;3,abc,~;4,~,~;5,?,~");
    for (String charset : List.of("GBK", "v=GBK")) {
      Verdict verdict = bothWays(subject, reference, "t", "--charset", charset);
      assertThat(verdict.method()).isEqualTo(methods().get(way()));
      assertThat(verdict.differences())
          .extracting(difference -> difference.columns().get("v"))
          .containsExactly(new Verdict.Change("丄", "乤"), new Verdict.Change("[not GBK: d6]", "?"));
    }
    assertThat(
            bothWays(subject, reference, "t", "--charset", "GBK", "--ignore-case", "v")
                .rows()
                .changed())
        .isEqualTo(2);
    assertThat(Product.verdict(subject, reference, "t", "--charset", "w=GBK").summary())
        .startsWith("charset: on neither side is w a column that takes any byte");
  }

  @Test
  void aCharacterWithTwoCodesIsStillThatCharacter() {
    Database subject =
        subject()
            .execute(
                "create table t (v varchar(9) character set cp932)",
                "insert into t values (x'87903F')");
    assertThat(bothWays(subject, reference().table("t", "v text", "≒?"), "t").status())
        .isEqualTo(Status.GREEN);
  }

  @Test
  void aSliceThatTheColumnsCharsetLacksIsEmpty() {
    Database subject =
        subject()
            .execute(
                "create table t (s varchar(9) character set latin1 collate latin1_german1_ci)",
                "insert into t values ('north'), ('??'), ('é')");
    assertThat(rowsBySlice(subject, "north", "中国", "é")).containsExactly(1L, 0L, 1L);
  }

  @Test
  void sumsOfTheLongestDecimalsAreExact() {
    String row = "9".repeat(65) + ",-" + "9".repeat(35) + "." + "9".repeat(30);
    String rows = String.join(";", row, row, row, "-7,0.5", "~,1234567890123456.5");
    String columns = "a decimal(65,0), b decimal(65,30)";
    Verdict verdict =
        bothWays(
            subject().table("t", columns, rows),
            reference().table("t", columns, rows),
            "t",
            "--metrics");
    assertThat(verdict.columns())
        .flatMap(Verdict.ColumnResult::metrics)
        .allMatch(metric -> metric.status() == Status.GREEN)
        .anyMatch(metric -> ("2" + "9".repeat(64) + "0").equals(metric.source()));
  }

  @Test
  void invisibleColumnsAreCompared() {
    Database subject =
        subject()
            .execute(
                "create table t (id int primary key, v int invisible)",
                "insert into t (id, v) values (1, 1)");
    assertThat(bothWays(subject, reference().table("t", "id int, v int", "1,2"), "t").summary())
        .isEqualTo("1 row changed (v)");
  }

  @Test
  void aValueLongerThanAPacketIsReadWholeOrIsAnError() {
    Database subject =
        subject()
            .execute(
                "create table t (id int primary key, a longtext, b longtext, c int)",
                "insert into t values (1, repeat('x', 9000000), repeat('y', 9000000), 1)");
    Database reference =
        reference()
            .execute(
                "create table t as select 1 as id, repeat('x', 9000000) as a, repeat('y', 8999999)"
                    + " || 'z' as b, 1 as c");
    if (way().subject == Streaming.ALLOW) {
      assertThat(bothWays(subject, reference, "t").summary()).isEqualTo("1 row changed (b)");
    } else {
      assertThat(Product.verdict(subject, reference, "t").summary())
          .endsWith("must fit in max_allowed_packet");
    }
  }

  @Test
  void evenAnOwnerOnlyReads() {
    Database database =
        subject()
            .table("t", "id int", "1")
            .table("log", "id int", "")
            .execute(
                "create function w() returns int deterministic begin insert into log values (1);"
                    + " return 1; end");
    assertThat(Product.diffAsOwner(database, "t", "--where", "w() = 1").out())
        .contains("READ ONLY");
    assertThat(database.queryOne("select count(*) from log")).isEqualTo("0");
  }
}
