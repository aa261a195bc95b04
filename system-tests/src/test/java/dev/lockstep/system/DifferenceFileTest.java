package dev.lockstep.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.PostgresServer;
import dev.lockstep.system.support.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code diff --out}. */
class DifferenceFileTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl", "parquet"})
  void everyDifferingRowIsWrittenWhole(String format) {
    Database database =
        PostgresServer.INSTANCE
            .database()
            .execute(
                "create table t as select n as id, 'w' || n as word, repeat('é', case n when 2 then"
                    + " 5000 else 1 end) as long from generate_series(1, 9000) n",
                "create table u as select id, case when id % 2 = 0 then null else word end as word,"
                    + " long from t where id > 1 union all select * from t where id = 3 union all"
                    + " select 0, 'x', 'y'");
    Path file = folder.resolve("all." + format);
    assertThat(
            Product.verdict(database, database, "t", "u", "--key", "id", "--out", file.toString())
                .rows())
        .isEqualTo(new Verdict.RowCounts(9000, 9001, 4499, 4500, 1, 2, true));

    database.execute(
        """
        create table expected as select 'changed' as difference, 'word' as changed_columns, id::text, word as "source.word", null as "target.word", long as "source.long", long as "target.long" from t where id % 2 = 0
        union all values ('onlySource', null, '1', 'w1', null, 'é', null), ('onlyTarget', null, '3', null, 'w3', null, 'é'), ('onlyTarget', null, '0', null, 'x', null, 'y')\
        """);
    Product.Outcome same =
        Product.run(
            "diff", "--source", file.toString(), "--target", database.url(), "all", "expected");
    assertThat(same.out()).as(same.err()).isEqualTo("GREEN   all  4,503 rows equal\n");
  }

  @Test
  void aSpreadsheetRunsAndAltersNoCell() throws IOException {
    List<String> values =
        List.of(
            "=1+1", "+1", "-1", "@a", "\t=1", "007", "1e5", "1-2", "TRUE", "Mar-1", "'a", "",
            " =1");
    Database database =
        PostgresServer.INSTANCE
            .database()
            .table("t", List.of("\"=v\" text"), values.stream().map(List::of).toList())
            .execute(
                "alter table t add n numeric default -1.5, add big numeric default"
                    + " 12345678901234567, add word text default 'plain'",
                "create table u (like t)");
    Path file = folder.resolve("all.csv");
    assertThat(Product.diff(database, database, "t", "u", "--out", file.toString()).status())
        .isEqualTo(1);
    assertThat(Files.readAllLines(file).stream().map(line -> line.replace("\"", "")))
        .startsWith("\uFEFFdifference,changed_columns,'=v,n,big,word")
        .containsAll(
            values.stream()
                .map(value -> "onlySource,,'" + value + ",-1.5,'12345678901234567,plain")
                .toList());
  }

  @Test
  void noInputIsOverwritten() throws IOException {
    Database database = PostgresServer.INSTANCE.database().table("t", "id int", "1");
    String file = Files.writeString(folder.resolve("t.csv"), "id\n2\n").toString();
    for (String source : List.of(file, folder.toString())) {
      assertThat(
              Product.run(
                      "diff", "--source", source, "--target", database.url(), "t", "--out", file)
                  .err())
          .contains("among the data");
    }
    assertThat(Product.diff(database, database, "t", "--out", file, "--repair-sql", file).err())
        .contains("different files");
    assertThat(Path.of(file)).hasContent("id\n2");
  }

  @Test
  void aFailedRunLeavesTheFileAsItWas() throws IOException {
    Database database = PostgresServer.INSTANCE.database().table("t", "id int", "1");
    Path file = Files.writeString(folder.resolve("all.csv"), "earlier");
    assertThat(Product.diff(database, database, "t", "none", "--out", file.toString()).status())
        .isEqualTo(2);
    assertThat(file).hasContent("earlier");
    assertThat(
            Product.diff(database, database, "t", "--out", folder.resolve("all.xlsx").toString())
                .err())
        .contains("must end in .csv");
    assertThat(
            Product.diff(database, database, "t", "--out", folder.resolve("no/all.csv").toString())
                .err())
        .contains("its folder is missing");
    assertThat(Product.diff(database, database, "*", "--out", file.toString()).err())
        .contains("for one table");
    assertThat(Product.diff(database, database, "t", "--out", file.toString()).status()).isZero();
    assertThat(Files.readAllLines(file)).hasSize(1);
  }
}
