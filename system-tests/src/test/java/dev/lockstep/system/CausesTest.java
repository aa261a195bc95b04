package dev.lockstep.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.lockstep.model.verdict.CauseKind;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.MysqlServer;
import dev.lockstep.system.support.PostgresServer;
import dev.lockstep.system.support.Product;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a red verdict says, in the words that a user reads. */
class CausesTest {
  private static final String ROWS =
      """
      create table t as select n as id, 'K-' || md5(n::text) as code, 'APP' || n % 4 as channel, (n * 1.23456)::numeric(12,4) as amount,
        timestamp '2027-01-01' + n * interval '7 hours 1.234567 seconds' as at, 'Zürich 北京 ' || n as name,
        case n % 3 when 0 then '' when 1 then null else 'x' end as note, repeat(md5(n::text), 40) as story
      from generate_series(1, 1204) n\
      """;

  private static Product.Outcome diff(String fault, String... args) {
    Database database =
        PostgresServer.INSTANCE.database().execute(ROWS, "create table u as table t", fault);
    return Product.diff(
        database,
        database,
        Stream.concat(Stream.of("t", "u"), Stream.of(args)).toArray(String[]::new));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          update u set at = at + interval '8 hours' => at is 8 hours later on the target in all 1,000 changed rows examined: one side stores local time
          update u set at = at - interval '5:30' where id <= 50 => at is 5 hours 30 minutes earlier on the target in all 50 changed rows, which alone have id from 1 to 50:
          update u set at = at at time zone 'UTC' at time zone 'America/Toronto' => at is in UTC on the source and in a local time with daylight saving, such as that of America/New_York, on the target, in all 1,000
          alter table u alter at type timestamp(3) => at is rounded to the millisecond in
          alter table u alter amount type numeric(12,2) => amount is rounded to 2 decimals in all 1,000 changed rows examined: the column is numeric(12,4) on the source and numeric(12,2) on the target
          update u set amount = trunc(amount, 1) where channel = 'APP2' => amount is cut, not rounded, to 1 decimal in all 301 changed rows, which alone have channel = 'APP2':
          update u set amount = amount * 100 => amount is multiplied by 100 on the target
          update u set amount = -amount => amount has the opposite sign
          update u set name = left(name, 9) => name is cut at 9 characters
          update u set story = left(story, 1000) => story is cut at 1,000 bytes
          update u set story = left(story, 255) => story is cut at 255 characters
          update u set name = convert_from(convert_to(name, 'UTF8'), 'LATIN1') => name is UTF-8 that was read as Latin-1 on the target
          update t set name = convert_from(convert_to(name, 'GBK'), 'LATIN1') => name is GBK that was read as Latin-1 on the source
          update u set name = replace(name, '北京', '??') => name has lost characters to '?' on the target
          update u set note = nullif(note, '') => note is NULL on the target where the source has empty text in all 401 changed rows
          update u set note = coalesce(note, 'N/A') => note is 'N/A' on the target where the source has NULL
          update u set amount = null where amount >= 1000 => amount is NULL on the target in all 394 changed rows, which alone have
          update u set channel = 'WEB' where channel = 'APP1' => channel has other codes on the target ('APP1' became 'WEB') in all 301
          update u set channel = name, name = channel => channel and name hold each other's values
          insert into u select * from t where id % 10 = 0 => all 120 extra rows repeat rows that the target has already
          delete from u where channel = 'APP2' => all 301 missing rows have channel = 'APP2', which
          delete from u where id > 900 => all 304 missing rows have id from 901 to 1204, which
          """)
  void aCauseReadsAsAFinding(String fault, String message) {
    Verdict verdict = diff(fault, "--key", "id", "--json").verdict();
    assertThat(verdict.causes())
        .singleElement()
        .extracting(Verdict.Cause::message)
        .asString()
        .startsWith(message);
    assertThat(verdict.unexplained()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          update u set code = rpad(code, 40) => code => code is filled with trailing blanks to 40 characters in the key of
          update u set code = upper(code) where id < 100 => code => code is in upper case on the target in the key of 99 rows
          update u set at = at + interval '8 hours' => at => at is 8 hours later on the target in the key of
          update t set at = date_trunc('hour', at); update u set at = date_trunc('hour', at) + interval '7 hours' where id < 900; delete from t where id >= 900; delete from u where id >= 900 => at => at is 7 hours later on the target in the key of 899 rows
          """)
  void rowsWhoseKeyWasDamagedArePaired(String fault, String key, String message) {
    Verdict verdict = diff(fault, "--key", key, "--json").verdict();
    assertThat(verdict.causes())
        .singleElement()
        .extracting(Verdict.Cause::message)
        .asString()
        .startsWith(message);
    assertThat(verdict.unexplained()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "update t set channel = 'RARE' where id % 2500 = 0; update u set channel = 'RARE' where id"
            + " % 2500 = 0; delete from u where id % 10000 = 0",
        "update t set channel = 'RARE' where id % 2500 = 0; update u set channel = 'RARE' where id"
            + " % 2500 = 0 and id % 10000 > 0",
        "delete from u where id between 100000 and 100200 and id % 4 = 0"
      })
  void whatOnlyTheSampleSuggestsIsNotNamed(String fault) {
    Database database =
        PostgresServer.INSTANCE
            .database()
            .execute(
                "create table t as select n as id, 'A' || n % 4 as channel from generate_series(1,"
                    + " 200000) n",
                "create table u as table t", fault);
    Verdict verdict = Product.verdict(database, database, "t", "u", "--key", "id");
    assertThat(verdict.status()).isEqualTo(Status.RED);
    assertThat(verdict.causes()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 1, 1000})
  void aConstantThatWasAddedIsNoFactor(int added) {
    Database database =
        PostgresServer.INSTANCE
            .database()
            .execute(
                "create table t as select n as id, n * 7919 % 1000003 as v from generate_series(1,"
                    + " 500) n",
                "create table u as select id, v + " + added + " as v from t");
    assertThat(Product.verdict(database, database, "t", "u", "--key", "id").summary())
        .isEqualTo("500 rows changed (v)");
  }

  @Test
  void withNoKeyAChangedRowThatMeetsAnotherIsNoDuplicate() {
    Database database =
        PostgresServer.INSTANCE
            .database()
            .execute(
                "create table t as select n % 5 as store, n % 7 as qty from generate_series(1,"
                    + " 3000) n",
                "create table u as select n % 5 as store, case when n % 151 = 0 then n * n % 3 else"
                    + " n % 7 end as qty from generate_series(1, 3000) n");
    Verdict verdict = Product.verdict(database, database, "t", "u");
    assertThat(verdict.causes()).isEmpty();
    assertThat(verdict.unexplained())
        .isEqualTo(verdict.rows().onlySource() + verdict.rows().onlyTarget());
  }

  @Test
  void aShiftedKeyIsSeenThoughNoOtherValueIsUnique() {
    String rows =
        " as select timestamp '2027-01-01' + (n + %d) * interval '1 hour' as at, n %% 3 as v from"
            + " generate_series(1, 500) n";
    Database database =
        PostgresServer.INSTANCE
            .database()
            .execute("create table t" + rows.formatted(0), "create table u" + rows.formatted(8));
    assertThat(Product.verdict(database, database, "t", "u", "--key", "at").summary())
        .endsWith("; time-shift");
  }

  @Test
  void eachOfTwoFaultsInOneColumnHasItsOwnRows() {
    String fault =
        "update t set name = name || repeat('x', 30) where id <= 30; update u set name ="
            + " upper(left(t.name, 20)) from t where t.id = u.id and u.id <= 900";
    assertThat(diff(fault, "--key", "id", "--json").verdict().causes())
        .extracting(Verdict.Cause::kind, Verdict.Cause::rows)
        .containsExactly(tuple(CauseKind.CASE, 900L), tuple(CauseKind.TRUNCATION, 30L));
    assertThat(
            diff(fault, "--key", "id", "--json", "--accept", "name=case")
                .verdict()
                .rows()
                .changed())
        .isEqualTo(30);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          update u set name = 'Z' where id = 7 => name=truncation
          update u set amount = trunc(amount) where id = 7 => amount=rounding
          update u set at = at - interval '45 minutes' where id = 7 => at=time-shift
          update u set note = 'y' where id = 7 => note=null-default
          update u set channel = 'X' => channel=value-mapping
          """)
  void damageDoesNotPassForAKnownDifference(String fault, String acceptance) {
    assertThat(diff(fault, "--key", "id", "--accept", acceptance).status()).isEqualTo(1);
  }

  @Test
  @Tag("slow")
  void aKeyThatItsHintCannotFindHasNotSettled() {
    String table = "create table t (k varchar(20) character set gbk primary key)";
    Database source =
        MysqlServer.MARIADB.database().execute(table, "insert into t values (_gbk x'D5C5AAA1')");
    Database target = MysqlServer.MARIADB.database().execute(table);
    assertThat(Product.verdict(source, target, "t", "--settle", "1s").summary())
        .isEqualTo("1 row missing");
  }

  @Test
  void theTerminalHasTheCausesFirstAndWhatIsLeft() {
    String fault =
        "update u set amount = round(amount) where id <= 30; update u set name = md5(name) where id"
            + " in (100, 200)";
    assertThat(diff(fault, "--key", "id", "--samples", "1").out().lines().map(String::strip))
        .containsExactly(
            "RED     t  32 rows changed (amount, name); rounding",
            "1,204 rows on the source, 1,204 on the target, 1,172 equal",
            "cause    amount is rounded to a whole number in 30 of the 32 changed rows, which alone"
                + " have id from 1 to 30: look for a cast, a round() or a division in the load",
            "2 of the rows examined remain unexplained",
            "changed  id=1  amount: 1.2346 → 1",
            "and 31 more");
  }

  @Test
  void aKnownDifferenceCoversItsOwnRowsAlone() {
    String shift = "update u set at = at + interval '8 hours', name = upper(name)";
    String[] accept = {
      "--key", "id", "--accept", "at=time-shift", "--accept", "name=case", "--json"
    };
    Verdict known = diff(shift, accept).verdict();
    assertThat(known.status()).isEqualTo(Status.YELLOW);
    assertThat(known.causes())
        .extracting(Verdict.Cause::rows, Verdict.Cause::accepted)
        .containsExactly(tuple(1204L, true), tuple(1204L, true));
    Verdict other =
        diff(shift + "; update u set at = at + interval '1 hour' where id = 1100", accept)
            .verdict();
    assertThat(other.summary()).isEqualTo("1 row changed (at)");
  }

  @ParameterizedTest
  @CsvSource({
    "id=case, is in the key",
    "at=duplicates, is no cause that can be accepted",
    "att=case, there is no column att",
    "at, write --accept as"
  })
  void anAcceptanceThatCannotHoldIsRefused(String acceptance, String message) {
    Product.Outcome outcome = diff("select 1", "--key", "id", "--accept", acceptance);
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out() + outcome.err()).contains(message);
  }
}
