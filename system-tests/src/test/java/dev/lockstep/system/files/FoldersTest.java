package dev.lockstep.system.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Product;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Parquet, and folders as one table or as many. */
class FoldersTest extends FileFixture {
  @Test
  void parquetKeepsItsOwnTypesAndTakesSql() throws Exception {
    database.table("t", "id int, amount numeric, ts timestamptz", "1,1.5,2027-01-03 10:00;2,7,~");
    String file =
        parquet(
            "it's [1].parquet",
            "from (values (1, 1.50, timestamptz '2027-01-03 18:00:00+08'), (2, 0.07, null)) t(id,"
                + " amount, ts)");
    assertThat(summary(file, "--key", "id")).isEqualTo("1 row changed (amount)");
    assertThat(summary(file, "--where", "id = 1")).isEqualTo("1 row equal");
    assertThat(summary(file, "--source-sql", "amount=if(id = 2, amount * 100, amount)"))
        .isEqualTo("2 rows equal");
    assertThat(
            verdict(write("t.csv", "id,amount,ts\n1,1.5,2027-01-03T10:00Z\n2,.07,"), file, "t")
                .summary())
        .isEqualTo("2 rows equal");
    assertThat(Product.run("doctor", file).out()).startsWith("GREEN");
    assertThat(summary(write("t.parquet", "id\n1\n"))).startsWith("cannot describe");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl", "parquet"})
  void partitionFoldersAreColumnsTypedByTheTable(String format) throws Exception {
    database.table(
        "t",
        "id int, day date, month int, area text",
        "1,2027-01-03,1,a/b;2,2027-01-03,1,a/b;3,~,2,007");
    List<String> parts =
        List.of(
            "day=20270103/month=01/area=a%2Fb/part-0.",
            "day=20270103/month=01/area=a%2Fb/part-1.",
            "day=__HIVE_DEFAULT_PARTITION__/month=02/area=007/x.");
    for (int id = 1; id <= parts.size(); id++) {
      String name = "out/" + parts.get(id - 1) + format;
      switch (format) {
        case "csv" -> write(name, "id\n" + id);
        case "jsonl" -> write(name, "{\"id\":" + id + "}");
        default -> parquet(name, "select " + id + " as id");
      }
    }
    write("out/_SUCCESS", "");
    write("out/day=20270103/.part-0.crc", "x");
    assertThat(summary(folder + "/out")).isEqualTo("3 rows equal");
    assertThat(summary(folder + "/out", "--where", "day > '2027-01-01' and month = 1"))
        .isEqualTo("2 rows equal");
    database.execute("update t set month = 3 where id = 3");
    assertThat(verdict(folder.toString(), database.url(), "out", "t", "--key", "id").differences())
        .extracting(Verdict.Difference::columns)
        .containsExactly(Map.of("month", new Verdict.Change("2", "3")));
  }

  @Test
  void partsMustBeAlikeAndNoneIsPassedOver() throws Exception {
    database.table("t", "a int, b int", "1,2;3,4");
    write("text/t/1.csv", "a,b\n1,2");
    write("text/t/2.csv.gz", gzip("B;A\n4;3".getBytes(UTF_8)));
    write("text/t/0.csv", "");
    String text = folder + "/text";
    assertThat(summary(text)).isEqualTo("2 rows equal");
    assertThat(summary(text + "/t")).isEqualTo("2 rows equal");
    write("text/t/3.csv", "a,b,c\n5,6,7");
    assertThat(summary(text)).contains("3.csv", "differ in their columns");
    write("text/t/4.xlsx", "");
    assertThat(summary(text)).contains("4.xlsx gives no format");

    parquet("t/1.parquet", "select 1 a, 2 b");
    parquet("t/2.parquet", "select 3 a, 4.4 b");
    assertThat(summary(folder.toString())).contains("differ in their columns or their types");
    write("t/_delta_log/0.json", "");
    assertThat(summary(folder.toString())).contains("_delta_log");
  }

  @Test
  void aFolderHoldsManyTables() throws Exception {
    database.table("a", "v int", "1").table("b", "v int", "2").table("c", "v int", "4");
    write("all/a.csv", "v\n1");
    parquet("all/B.parquet", "select 2 v");
    write("all/c/part-0.jsonl", "{\"v\":3}");
    write("all/README.md", "");
    String all = folder + "/all";
    assertThat(
            Product.run("diff", "--json", "--source", database.url(), "--target", all, "*")
                .verdicts())
        .extracting(Verdict::check, Verdict::status)
        .containsExactly(
            tuple("a", Status.GREEN), tuple("b", Status.GREEN), tuple("c", Status.RED));
    assertThat(verdict(folder.toString(), database.url(), "all.a", "a").status())
        .isEqualTo(Status.GREEN);
    assertThat(verdict(all + "/c", all, "\"..\".\"all\".a").summary())
        .contains("there is no table");
    write("all/a.jsonl", "{\"v\":1}");
    assertThat(verdict(all, database.url(), "a").summary()).contains("is ambiguous");
  }

  @Test
  void aPartCalledAsItsFolderDoesNotPassForTheTable() throws IOException {
    database.table("t", "v int", "1");
    write("t/t.csv", "v\n1");
    write("t/t_2.csv", "v\n2");
    assertThat(summary(folder + "/t")).contains("is ambiguous", "?table=NAME");
    assertThat(summary(folder + "/t?table=t")).isEqualTo("1 row missing");
  }
}
