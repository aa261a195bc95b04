package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.MysqlServer;
import dev.lockstep.system.support.Product;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What MySQL and MariaDB share beyond the common suite. */
interface MysqlConformance extends Conformance {
  @Test
  default void standInsKeepTheirValues() {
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
  default void aKeyInAnotherCharsetIsFound() {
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
  default void invisibleColumnsAreCompared() {
    Database subject =
        subject()
            .execute(
                "create table t (id int primary key, v int invisible)",
                "insert into t (id, v) values (1, 1)");
    assertThat(bothWays(subject, reference().table("t", "id int, v int", "1,2"), "t").summary())
        .isEqualTo("1 row changed (v)");
  }

  @Test
  default void aValueLongerThanAPacketIsReadWhole() {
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
    assertThat(bothWays(subject, reference, "t").summary()).isEqualTo("1 row changed (b)");
  }

  @Test
  default void evenAnOwnerOnlyReads() {
    Database database =
        subject()
            .table("t", "id int", "1")
            .table("log", "id int", "")
            .execute(
                "create function w() returns int deterministic begin insert into log values (1);"
                    + " return 1; end");
    String url = ((MysqlServer) server()).ownerUrl(database.name());
    assertThat(
            Product.run(
                    "diff",
                    "--source",
                    url,
                    "--target",
                    Product.alias(url),
                    "t",
                    "--where",
                    "w() = 1")
                .out())
        .contains("READ ONLY");
    assertThat(database.queryOne("select count(*) from log")).isEqualTo("0");
  }
}
