package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.Both;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.MysqlServer;
import dev.lockstep.system.support.Product;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Repair scripts on the engines that change single rows. {@link LakeConformance} has the others.
 */
@Tag("slow")
class RepairTest {
  private static final Subject SOURCE = new PostgresTest();
  private static final String COLUMNS = "k varchar(9), n int, v varchar(20)";

  static Stream<Named<Subject>> targets() {
    return Stream.<Subject>of(
            new PostgresTest(), new MariadbTest(), new MysqlTest(), new DuckdbTest())
        .map(it -> Named.of(it.server().toString(), it));
  }

  static Stream<Named<Subject>> plainJdbc() {
    return Stream.<Subject>of(new H2Test(), new SqliteTest())
        .map(it -> Named.of(it.server().toString(), it));
  }

  @ParameterizedTest
  @MethodSource({"targets", "plainJdbc"})
  void eachTypesHardestValuesAreWritten(Subject target) {
    new HardValues(ValueConformance.typeCases(true), new Both<>(null, null))
        .repair(new Both<>(SOURCE, target), "--key", "id");
  }

  @ParameterizedTest
  @MethodSource("targets")
  void withNoKeyARowIsFoundByThem(Subject target) {
    new HardValues(ValueConformance.typeCases(true), new Both<>(null, null))
        .repair(new Both<>(SOURCE, target));
  }

  @ParameterizedTest
  @MethodSource("targets")
  void keysMayBeNullRepeatOrLookAlike(Subject subject) {
    Database source =
        SOURCE
            .server()
            .database()
            .table("t", COLUMNS, "~,1,a;a,~,b;a,1,c;A,1,d;b,1,e;b,1,e;c,1,f;d,1,g;d,1,h;x',2,\\'");
    Database target =
        subject
            .server()
            .database()
            .table(
                "t",
                COLUMNS,
                "~,1,z;a,~,b;a,~,b;a,1,c;A,1,z;a ,1,c;b,1,e;~,~,y;d,1,g;d,1,z;c,1,f;c,1,f;c,1,f");
    Repairs.turnGreen(source, target, "t", "--key", "k,n");
  }

  @ParameterizedTest
  @MethodSource("targets")
  void noRowOutsideTheFilterIsTouched(Subject subject) {
    Database source = SOURCE.server().database().table("t", COLUMNS, "a,1,x;b,1,x");
    Database target = subject.server().database().table("t", COLUMNS, "a,1,y;c,1,y;a,2,y;c,2,y");
    Repairs.turnGreen(source, target, "t", "--key", "k", "--where", "n = 1 -- today");
    assertThat(target.queryOne("select count(*) from t where n = 2 and v = 'y'")).isEqualTo("2");
  }

  @Test
  void aKnownDifferenceIsLeftAsItIs() {
    Database database =
        SOURCE
            .server()
            .database()
            .execute(
                "create table t as select n as id, n * 1.25 as amount, 'a' as v from"
                    + " generate_series(1, 50) n",
                "create table u as select id, amount * 100 as amount, case id when 7 then 'b' else"
                    + " v end as v from t");
    assertThat(
            Repairs.turnGreen(
                database, database, "t", "u", "--key", "id", "--accept", "amount=scale"))
        .contains("set \"v\" = 'a' where");
  }

  @Test
  void textThatIsNotKnownAsStoredIsNeitherSoughtNorWritten(@TempDir Path folder) {
    String file = folder.resolve("repair.sql").toString();
    Database texts = SOURCE.server().database().table("t", "v text", "1.50;1.50");
    assertThat(
            Product.verdict(
                    SOURCE.server().database().table("t", "v numeric", "1.5"),
                    texts,
                    "t",
                    "--repair-sql",
                    file)
                .summary())
        .contains("cannot find a row");
    Database gbk =
        MysqlServer.MARIADB
            .database()
            .execute(
                "create table t (v varchar(9) character set gbk)",
                "insert into t values (_gbk x'D5C5AAA1')");
    assertThat(Product.verdict(gbk, texts, "t", "--repair-sql", file).summary())
        .contains("no Unicode text");
  }

  @Test
  void postgresTakesItsOwnTypes() {
    String columns =
        " (id int generated always as identity primary key, a text[], j jsonb, p point, m money, d"
            + " date, n numeric, b bit(4))";
    Database database =
        SOURCE
            .server()
            .database()
            .execute(
                "create table t" + columns,
                "create table u" + columns,
                "insert into t (a, j, p, m, d, n, b) values (array['a\"\\', null, '[x]'], '{\"k\":"
                    + " \"''\"}', '(1,2)', -1.5, '0044-03-15 BC', 'NaN', b'1010'), ('{}', 'null',"
                    + " null, 0, 'infinity', 1e-30, null), (null, null, null, null, '12000-01-01',"
                    + " null, null)",
                "insert into u default values");
    assertThat(Repairs.turnGreen(database, database, "t", "u"))
        .contains("update \"public\".\"u\" set", "where \"id\" = 1;");
  }

  @Test
  void mysqlKeepsAnIdOfZeroAndItsTimestamps() {
    Database source =
        SOURCE
            .server()
            .database()
            .table(
                "t",
                "id int, v int, at timestamptz(6)",
                "0,1,2027-01-01 10:00:00;1,1,2027-01-01 10:00:00");
    Database target =
        MysqlServer.MARIADB
            .database()
            .execute(
                "create table t (id int auto_increment primary key, v int, at timestamp default"
                    + " now() on update now())",
                "set time_zone = '+00:00'",
                "insert into t values (1, 2, '2027-01-01 10:00:00')");
    Repairs.turnGreen(source, target, "t");
  }

  @ParameterizedTest
  @CsvSource({"--trim, is read with trim", "--mask, is masked"})
  void valuesThatAreNotReadAsStoredAreNotWritten(
      String rule, String message, @TempDir Path folder) {
    Database database =
        SOURCE.server().database().table("t", COLUMNS, "a,1,x").table("u", COLUMNS, "");
    Path file = folder.resolve("repair.sql");
    assertThat(
            Product.verdict(
                    database, database, "t", "u", rule, "v", "--repair-sql", file.toString())
                .summary())
        .startsWith("there can be no repair script, as v " + message);
    assertThat(file).doesNotExist();
  }
}
