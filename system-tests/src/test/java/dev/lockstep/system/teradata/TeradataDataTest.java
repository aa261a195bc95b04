package dev.lockstep.system.teradata;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.plan.Method;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.PostgresServer;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.TeradataStandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What is particular to Teradata's types and tables, on the stand-in, against PostgreSQL. */
class TeradataDataTest {
  private final Database teradata = TeradataStandIn.INSTANCE.database();
  private final Database postgres = PostgresServer.INSTANCE.database();

  private Verdict diff(String... args) {
    return Product.verdict(teradata, postgres, args);
  }

  private static List<String> changes(Verdict verdict) {
    assertThat(verdict.error()).isNull();
    return verdict.differences().stream()
        .flatMap(row ->
            row.columns().entrySet().stream()
                .map(cell ->
                    "%s %s: %s, %s"
                        .formatted(
                            row.key().values(),
                            cell.getKey(),
                            cell.getValue().source(),
                            cell.getValue().target())))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({"FORBID,ALLOW", "FORBID,FORBID", "ALLOW,ALLOW"})
  void gbkInLatinColumnsEqualsUtf8(Streaming here, Streaming there) {
    // The second bytes of 丄 and 乤 are those of A and a.
    teradata.table(
        "t", "id int, name gbk(20), note varchar(9)", "1,中国,数;2,丄,x;3,,~;4,~,;5,刘 ,x;6,丄,x");
    postgres.table("t", "id int, name text, note text", "1,中国,数;2,丄,x;3,,~;4,~,;5,刘,x;6,乤,x");

    Verdict verdict =
        Product.verdict(
            teradata.with(here), postgres.with(there), "t", "--key", "id", "--charset", "GBK");

    assertThat(changes(verdict)).containsExactly("[5] name: 刘 , 刘", "[6] name: 丄, 乤");
    assertThat(verdict.rows().equal()).isEqualTo(4);
  }

  @Test
  void bytesThatAreNotOfTheCharsetAreShown() {
    teradata
        .table("t", "id int, name gbk(9)", "")
        .execute("insert into t values (1, td.latin_of('\\xd6d0b9'))");
    postgres.table("t", "id int, name text", "1,中");

    assertThat(changes(diff("t", "--key", "id", "--charset", "name=GBK")))
        .containsExactly("[1] name: [not GBK: d6d0b9], 中");
  }

  @Test
  void latinWithNoCharsetIsWesternText() {
    teradata.table("t", "id int, v latin(9), c latinchar(4)", "1,é€ß,ü;2,é,a;3,,~");
    postgres.table("t", "id int, v text, c text", "1,é€ß,ü;2,è,a;3,,~");

    assertThat(changes(diff("t", "--key", "id"))).containsExactly("[2] v: é, è");
  }

  @ParameterizedTest
  @EnumSource(names = {"FORBID", "ALLOW"})
  void keysThatDifferInCaseOrPaddingAreOtherKeys(Streaming streaming) {
    teradata.table("t", "k latin(5), v int", "a,1;A,2;a ,3;,4; ,5");
    postgres
        .table("t", "k text, v int", "a,1;A,2;a ,3;,4; ,5")
        .table("u", "k text, v int", "a,1;A,3;a ,2;,4; ,5");

    assertThat(Product.verdict(teradata.with(streaming), postgres, "t", "--key", "k").summary())
        .isEqualTo("5 rows equal");
    assertThat(changes(Product.verdict(teradata.with(streaming), postgres, "t", "u", "--key", "k")))
        .containsExactly("[A] v: 2, 3", "[a ] v: 3, 2");
  }

  @Test
  void aRepeatedKeyIsCountedExactly() {
    String rows = "a,1;a,1;A,1;a ,1";
    teradata.table("t", "k latin(5), v int", rows);
    postgres.table("t", "k text, v int", rows);

    assertThat(diff("t", "--key", "k").summary()).endsWith("it repeats in 1 source row");
  }

  /** Unguarded, each of these would have the hash of the target's shorter text. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "varchar(9)     | U&'a\\2400b'              | 'a'",
        "gbk(9)         | U&'a\\2400b'              | 'a'",
        "varchar(9000)  | repeat('x', 8001)         | repeat('x', 8000)",
        "gbk(64000)     | repeat('x', 32001)        | repeat('x', 32000)",
        "bytea          | repeat('x', 16001)::bytea | repeat('x', 16000)::bytea"
      },
      quoteCharacter = '`')
  void aValueThatWouldBeCutShortIsAnError(String type, String whole, String cut) {
    teradata.table("t", "v " + type, "").execute("insert into t values (" + whole + ")");
    postgres.execute("create table t as select " + cut + " as v");

    Verdict verdict = diff("t", "--charset", "GBK");

    assertThat(verdict.status()).isEqualTo(Status.ERROR);
    assertThat(verdict.error().detail()).contains("holds a NUL, or is too long");
  }

  @Test
  void theLongestTextsAreHashedWhole() {
    String columns =
        "select repeat('中', 5333)::varchar(32000) as u, repeat('x', 32000)::varchar(64000) %s as l";
    teradata.execute("create table t as " + columns.formatted("collate td.latin"));
    postgres.execute("create table t as " + columns.formatted(""));

    assertThat(diff("t", "--charset", "UTF-8").summary()).isEqualTo("1 row equal");
  }

  @Test
  void aRowWhoseTextIsTooLongIsAnError() {
    String columns =
        IntStream.range(0, 950).mapToObj(i -> "c" + i + " gbk(1)").collect(joining(", "));
    String row = "a" + ",a".repeat(949);
    teradata.table("t", columns, row);
    postgres.table("t", columns.replace("gbk", "varchar"), row);

    assertThat(diff("t", "--charset", "GBK").error().detail()).contains("too long");
  }

  @Test
  void largeObjectsAreNamedUnlessTheyMayStream() {
    String text = "x".repeat(40_000);
    teradata.table("t", "id int, c clob, b blob, x xml", "1," + text + "a,00ff,<a/>");
    postgres.table("t", "id int, c text, b bytea, x text", "1," + text + "b,00ff,<a/>");

    Verdict named = diff("t", "--key", "id");
    Verdict streamed = diff("t", "--key", "id", "--streaming", "avoid");

    assertThat(named.status()).isEqualTo(Status.YELLOW);
    assertThat(named.notes())
        .extracting(note -> note.replaceFirst(":.*", ""))
        .containsExactly("c was not compared", "b was not compared", "x was not compared");
    assertThat(streamed.summary()).startsWith("1 row changed (c)");
  }

  @Test
  void periodsAndIntervalsCompareByTheirText() {
    teradata.table("t", "id int, p daterange, i interval", "");
    teradata.execute(
        "insert into t values (1, '[1927-01-01,2027-02-01)', '1 02:03:04.5'), (2,"
            + " '[1927-01-01,2027-02-01)', null)");
    postgres.execute(
        "create table t as select * from (values"
            + " (1, $$('1927-01-01', '2027-02-01')$$, '1 02:03:04.500000'),"
            + " (2, $$('2027-01-01', '2027-02-01')$$, null)) v(id, p, i)");

    assertThat(changes(diff("t", "--key", "id")))
        .containsExactly("[2] p: ('1927-01-01', '2027-02-01'), ('2027-01-01', '2027-02-01')");
  }

  @Test
  void aViewHasItsColumnsTypesAndWholeNames() {
    String name = "a_name_that_is_longer_than_thirty_characters";
    teradata
        .table("base", "n decimal(5,2), s gbk(9)", "-0.7,中")
        .execute("create view t as select n as " + name + ", s from base");
    postgres.table("t", name + " numeric, s text", "-0.700,中");

    assertThat(diff("t", "--charset", "GBK").summary()).isEqualTo("1 row equal");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "alter table t add primary key (b, a)                  | 1",
        "create unique index primary_index on t (a)            | 1",
        "create index primary_index on t (a)                   | 0",
        "create unique index temporal_primary_index on t (a)   | 0"
      })
  void onlyAnEnforcedKeyPairsRows(String index, long changed) {
    teradata.table("t", "a int, b int, v int", "1,1,1").execute(index);
    postgres.table("t", "a int, b int, v int", "1,1,2");

    assertThat(diff("t").rows().changed()).isEqualTo(changed);
  }

  @Test
  void aZonelessTimeIsReadInThePlatformsZoneAndAZonedOneIsNot(@TempDir Path folder)
      throws IOException {
    teradata.table(
        "t", "a timestamp(0), b timestamptz(0)", "2027-01-03 08:00:00,2027-01-03 01:00:00");
    postgres.table(
        "t", "a timestamptz(0), b timestamptz(0)", "2027-01-03 00:00:00,2027-01-03 01:00:00");
    Path config =
        Files.writeString(
            folder.resolve("lockstep.yaml"),
            "platforms: {td: {url: '" + teradata.url() + "', zone: '+08:00'}}");

    assertThat(
            Product.run(
                    "diff",
                    "--config",
                    config.toString(),
                    "--source",
                    "td",
                    "--target",
                    postgres.url(),
                    "t",
                    "--json")
                .verdict()
                .summary())
        .isEqualTo("1 row equal");
  }

  @Test
  void streamedValuesAreThoseThatAreHashed() {
    String columns =
        "id int, n decimal(38,20), f float8, d date, t timestamp(6), z timestamptz(6), c char(3), b"
            + " bytea";
    String row =
        "1,-0.7,0.30000000000000004,1582-10-10,2025-03-09 02:30:00.000001,2025-11-02"
            + " 05:30:00,数,00ff";
    teradata.table("t", columns, row + ";2" + ",~".repeat(7));
    postgres.table("t", columns, row + ";2" + ",~".repeat(7));

    Verdict verdict = diff("t", "--key", "id", "--streaming", "allow");

    assertThat(verdict.method()).isEqualTo(Method.STREAMED);
    assertThat(verdict.status()).isEqualTo(Status.GREEN);
  }
}
