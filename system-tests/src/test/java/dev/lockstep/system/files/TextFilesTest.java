package dev.lockstep.system.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Product;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Text files are read rightly, or refused with the line and the fix. */
class TextFilesTest extends FileFixture {
  private static final String ONE_EQUAL = "1 row equal";

  @Test
  void theTableTypesTheFileOnEitherSide() throws IOException {
    database.table(
        "t",
        "id int, code text, big numeric(22), r real, u uuid, b bytea, doc jsonb, c char(4)",
        "7,007,12345678901234567890,0.1,ffffffff-ffff-4fff-bfff-00000000000a,00ff,[1],ab");
    String row =
        """
        ID, code,big,r,u,b,doc,c
        007,%s,%s,0.1,{FFFFFFFF-FFFF-4FFF-BFFF-00000000000A},\\x00FF,[ 1.0 ],ab\s
        """;
    String same = write("same.csv", row.formatted("007", "12345678901234567890"));
    assertThat(summary(same)).isEqualTo(ONE_EQUAL);
    assertThat(verdict(database.url(), same, "t").summary()).isEqualTo(ONE_EQUAL);
    assertThat(summary(write("t.csv", row.formatted("7", "12345678901234567891")), "--key", "id"))
        .isEqualTo("1 row changed (code, big)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          numeric     | 1.234            | decimal=comma | 1234             | may be 1.234 or 1234
          numeric     | 1,234            | decimal=comma | 1.234            | ?decimal=point or ?decimal=comma
          numeric     | N/A              | null=N/A      | ~                | is no number
          date        | 01/02/2024       | dates=dmy     | 2024-02-01       | ?dates=dmy or ?dates=mdy
          timestamp   | 1/2/2024 1:05 PM | dates=mdy     | 2024-01-02 13:05 | the day or the month first
          bytea       | abcd             | binary=base64 | 69b71d           | ?binary=hex
          """)
  void anAmbiguousValueIsNamedWithItsFix(
      String type, String text, String option, String value, String message) throws IOException {
    database.table("t", "id int, v " + type, "1," + value);
    String file = write("t.csv", "id;v\n\n1;" + text + "\n");
    Verdict refused = verdict(file, database.url(), "t");
    assertThat(refused.error().reason()).isEqualTo("cannot read " + file + ", line 3");
    assertThat(refused.error().detail()).contains("in v, '" + text + "'", message);
    assertThat(summary(file + "?" + option)).isEqualTo(ONE_EQUAL);
  }

  @Test
  void oneValueSettlesAConventionAndAnotherMayNotBreakIt() throws IOException {
    database.table("t", "n numeric, d date", "1234,2024-02-01;0.5,2024-02-13");
    String rows = "n;d\n1.234;01/02/2024\n0,5;13/02/2024\n";
    assertThat(summary(write("t.csv", rows))).isEqualTo("2 rows equal");
    assertThat(summary(write("t.csv", rows + "1.5;01/02/2024")))
        .contains("line 4", "decimal mark is ','");
    assertThat(summary(write("t.csv", rows + "1;02/13/2024"))).contains("line 4", "'02/13/2024'");
    assertThat(summary(write("t.csv", rows + "1;13/02/24"))).contains("line 4", "century");
  }

  @Test
  void nullIsKeptApartFromEmptyText() throws IOException {
    database.table("t", "id int, s text, n int", "1,~,~;2,,1;3,NULL,1");
    String equal = "3 rows equal";
    assertThat(summary(write("t.csv", "id,s,n\n1,,\n2,\"\",1\n3,NULL,1"))).isEqualTo(equal);
    assertThat(summary(write("t.csv", "id,s,n\n2,,1\n1,\\N,\\N\n3,NULL,1"))).isEqualTo(equal);
    assertThat(summary(write("t.csv", "id,s,n\n1,NULL,NULL\n2,,1\n3,\"NULL\",1"))).isEqualTo(equal);
    assertThat(summary(write("t.csv", "id,s,n\n1,\"\",\n2,,1\n3,NULL,1"), "--key", "id"))
        .isEqualTo("2 rows changed (s)");
    assertThat(summary(write("t.csv", "id,s,n\n" + "2,,1\n".repeat(1500) + "1,\\N,1")))
        .contains("line 1502", "?null=\\N");
  }

  @Test
  void aRowOfEmptyFieldsIsNeverDroppedUnasked() throws IOException {
    database.table("t", "a int, b int", "1,2;~,~");
    String file = write("t.csv", "a,b\n1,2\n\n,\n");
    assertThat(summary(file)).contains("line 4", "?blank=skip or ?blank=row");
    assertThat(summary(file + "?blank=row")).isEqualTo("2 rows equal");
    assertThat(summary(file + "?blank=skip")).isEqualTo("1 row extra");
  }

  @Test
  void aDamagedFileIsAnErrorAtItsLine() throws IOException {
    database.table("t", "id int, s text", "1,a");
    String good = "id,s\n1,\"a\nb\"\n" + "2,a\n".repeat(5000);
    assertThat(summary(write("t.csv", good + "3\n"))).contains("line 5004", "1 field,");
    assertThat(summary(write("t.csv", good + "3,a,b\n"))).contains("line 5004", "3 fields");
    assertThat(summary(write("t.csv", good + "3,\"a\n4,b\n"))).contains("line 5004", "Unclosed");
    assertThat(summary(write("t.csv", good + "3,\"a\"b\n"))).contains("line 5004", "closing quote");
    assertThat(summary(write("t.csv", (good + "3,é\n4,a").getBytes(ISO_8859_1))))
        .contains("line 5004", "not UTF-8", "--charset");
    byte[] packed = gzip(good.getBytes(UTF_8));
    assertThat(summary(write("t.csv.gz", Arrays.copyOf(packed, packed.length - 4))))
        .contains("line ", "gzip");
    assertThat(summary(write("t.csv", "id,s,\n1,a,\n2,b,c"))).contains("line 3", "has no name");
    assertThat(summary(write("t.csv", "id,id\n1,1"))).contains("line 1", "two columns");
    assertThat(summary(write("t.csv", ""))).contains("is empty");
    assertThat(summary(folder + "/none.csv")).contains("there is no file or folder");
  }

  @Test
  void optionsStateWhatAFileDoesNotShow() throws IOException {
    database.table("t", "id int, s text", "1,刘䶮");
    String file = write("t.unl", "made\ntoday\n1^刘䶮\n".getBytes(Charset.forName("GB18030")));
    assertThat(summary(file)).contains("?format=csv");
    assertThat(
            summary(file + "?format=csv&delimiter=^&skip=2&columns=id,s", "--charset", "GB18030"))
        .isEqualTo(ONE_EQUAL);
    assertThat(Product.run("diff", "--source", file + "?delimeter=x", "--target", file, "t").err())
        .contains("did you mean 'delimiter'?");
    assertThat(summary(write("t.csv", "a,b;c\n1,2;3"))).contains("?delimiter=, or ?delimiter=;");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id, s\n1, a b",
        "sep=;\nid;s\n1;a b",
        "# made today\n# by me\nid,s\n1,a b",
        "Extract,\n,\nid,s\n1,a b",
        "id,s,\n1,a b,"
      })
  void theTableIsFoundInItsFile(String text) throws IOException {
    database.table("t", "id int, s text", "1,a b");
    assertThat(summary(write("t.csv", text))).isEqualTo(ONE_EQUAL);
  }

  @Test
  void rowsOfOneColumnDoNotPassForATitle() throws IOException {
    String source = write("a.csv", "tags\na\nx|y\nz|w");
    String target = write("b.csv", "tags\nb\nx|y\nz|w");
    assertThat(verdict(source, target, "t").summary()).isEqualTo("1 row missing, 1 extra");
  }

  @Test
  void aZonedTimeIsAnInstantInTheOtherPlatformsZone() throws IOException {
    database.table("t", "local timestamp, zoned timestamptz", "2027-01-03 18:00,2027-01-03 10:00");
    String config =
        write("c.yaml", "platforms: {db: {url: '" + database.url() + "', zone: Asia/Shanghai}}");
    String file = write("t.csv", "local,zoned\n2027-01-03T10:00:00Z,2027-01-03 11:00:00");
    assertThat(verdict(file + "?zone=+01:00", "db", "t", "--config", config).summary())
        .isEqualTo(ONE_EQUAL);
    assertThat(verdict(file, "db", "t", "--config", config).status()).isEqualTo(Status.RED);
    assertThat(verdict(file + "?zone=+01:00", database.url(), "t").status()).isEqualTo(Status.RED);
  }

  @Test
  void jsonKeepsItsDigitsAndItsLateFields() throws IOException {
    database.table(
        "t",
        "id bigint, doc jsonb, s text",
        "9007199254740993,[0.10000000000000000001],;2,\"x\",~");
    String rows =
        """
        {"id":2,"doc":"x"}
        {"id":9007199254740993,"doc":[0.10000000000000000001],"s":""}
        """;
    assertThat(summary(write("t.jsonl", rows))).isEqualTo("2 rows equal");
    assertThat(summary(write("t.json", "[" + rows.replaceFirst("\n", ",") + "]")))
        .isEqualTo("2 rows equal");
    assertThat(summary(write("t.jsonl", rows + "{\"id\":3,\"id\":4}"))).contains("line 3", "twice");
    assertThat(summary(write("t.jsonl", rows + "{\"id\":3,"))).contains("line 3", "end-of-input");
    assertThat(summary(write("t.jsonl", rows + "3"))).contains("line 3", "must be a JSON object");
    assertThat(summary(write("t.jsonl", rows + "{\"s\":\"\\ud800\"}")))
        .contains("line 3", "surrogate");
  }

  @Test
  void twoTextFilesCompareAsTextUnlessOneStatesTypes() throws IOException {
    String source = write("a.csv", "id,amount\n1,1.50\n2,3\n");
    String target = write("b.jsonl", "{\"id\":1,\"amount\":1.5}\n{\"id\":2,\"amount\":3}");
    assertThat(verdict(source, target, "t", "--key", "id").summary())
        .isEqualTo("1 row changed (amount)");
    assertThat(verdict(source + "?types=amount:number", target, "t").summary())
        .isEqualTo("2 rows equal");
  }

  @Test
  void aFilterSeesTypedValues() throws IOException {
    database.execute(
        "create table t as select n as id, date '2024-02-13' + n % 2 as day, 0.5 as v, 'x' as s"
            + " from generate_series(1, 60000) n");
    String file =
        write(
            "t.csv",
            IntStream.rangeClosed(1, 60_000)
                .mapToObj(n ->
                    n + ";" + (13 + n % 2) + ".02.2024;" + (n == 59_999 ? "0,51" : "0,5") + ";x\n")
                .collect(joining("", "Id;Day;V;S\n", "")));
    Verdict verdict =
        verdict(
            file,
            database.url(),
            "t",
            "--key",
            "id",
            "--where",
            "id > 9 and day = '2024-02-14' and v < 1 -- odd");
    assertThat(verdict.rows())
        .isEqualTo(new Verdict.RowCounts(29_995, 29_995, 29_994, 1, 0, 0, true));
    assertThat(summary(file, "--where", "s = 'x'", "--exclude", "s"))
        .contains("cannot filter a text file");
    assertThat(summary(file, "--source-sql", "v=v * 2"))
        .contains("cannot be evaluated on a text file");
  }
}
