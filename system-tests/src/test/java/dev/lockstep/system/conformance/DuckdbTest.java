package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.plan.Method;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.DuckdbServer;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Server;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class DuckdbTest extends Conformance {
  @Override
  public Server server() {
    return DuckdbServer.INSTANCE;
  }

  @Override
  public Map<Way, Method> methods() {
    return Map.of(Way.BOTH_MAY_STREAM, Method.STREAMED, Way.SUBJECT_IN_SQL, Method.MD5);
  }

  @Override
  public String numbers() {
    return "select n from generate_series(1, 500000) numbers(n)";
  }

  @Override
  public String lacks() {
    return "time_in_text, GB18030";
  }

  /** What stands for a server here is the file. */
  @Test
  @Override
  public void aServerThatIsDownIsNamed() {
    String missing = subject().url() + ".missing";
    Product.Outcome outcome =
        Product.run("diff", "--source", missing, "--target", subject().url(), "t");
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out()).contains("there is no");
    assertThat(Product.run("doctor", missing).out()).contains("there is no DuckDB file");
    assertThat(Path.of(missing.replace("jdbc:duckdb:", ""))).doesNotExist();
  }

  @Test
  void itsOwnTypesCompareByValue() {
    Database subject =
        subject()
            .execute(
                "create table t as select 18446744073709551615::ubigint a, -0.5::decimal(3,3) b,"
                    + " 'x'::enum('x', 'y') c, '-infinity'::date d, '0044-03-15 (BC)'::date e,"
                    + " '10:00:00+02'::timetz f, '2027-01-03 10:00:00.5'::timestamp_ns g,"
                    + " -('nan'::double) h, repeat('9', 50)::bignum i, 200::utinyint j,"
                    + " '2027-01-03 10:00:00.5+02'::timestamptz_ns k, 'infinity'::timestamptz l,"
                    + " '2027-01-03 10:00:01'::timestamp_s m, '10:00:00.5'::time_ns n");
    Database reference =
        reference()
            .execute(
                "create table t as select 18446744073709551615 a, -0.5 b, 'x' c, '-infinity'::date"
                    + " d, '0044-03-15 BC'::date e, time '08:00' f, timestamp '2027-01-03"
                    + " 10:00:00.5' g, 'nan'::float8 h, repeat('9', 50)::numeric i, 200 j,"
                    + " timestamptz '2027-01-03 08:00:00.5Z' k, 'infinity'::timestamptz l,"
                    + " timestamp '2027-01-03 10:00:01' m, time '10:00:00.5' n");
    Verdict verdict = bothWays(subject, reference, "t", "--metrics");
    assertThat(verdict.status()).as(verdict::toString).isEqualTo(Status.GREEN);
  }

  @Test
  void listsMapsAndStructsCompareByStructure() {
    Database subject =
        subject().execute("create table t as select [1.10, null] a, map{'x': {n: 1}} m");
    Database reference =
        reference()
            .execute("create table t as select array[1.1, null] a, '{\"x\":{\"n\":1}}'::jsonb m");
    assertThat(bothWays(subject, reference, "t").status()).isEqualTo(Status.GREEN);
  }

  @Test
  void neitherNanosecondsNorACollationHideADifference() {
    Database subject =
        subject()
            .execute(
                "create table t (id int primary key, s varchar collate nocase, ts timestamp_ns)",
                "insert into t values (1, 'a', '2027-01-03'), (2, 'A', '2027-01-03'),"
                    + " (3, 'a', '2027-01-03 00:00:00.000000001')");
    Database reference =
        reference()
            .table(
                "t",
                "id int, s text, ts timestamp(6)",
                "1,a,2027-01-03;2,a,2027-01-03;3,a,2027-01-03");
    assertThat(Subject.keys(bothWays(subject, reference, "t")))
        .containsExactly("CHANGED [2]", "CHANGED [3]");
    assertThat(rowsBySlice(subject, "a")).containsExactly(2L);
  }

  @Test
  void aFailureLateInAScanIsAnError() {
    Database subject =
        subject()
            .execute(
                "create view t as select if(n = 300000, error('late'), n) as n from range(300001)"
                    + " numbers(n)");
    assertThat(Product.verdict(subject, reference().table("t", "n int", ""), "t").summary())
        .startsWith("cannot read");
  }

  @Test
  void itCannotWriteOrLoadAnExtension() {
    Database subject = subject().table("t", "id int", "1").execute("create sequence s");
    Function<String, String> filtered =
        where -> Product.verdict(subject, subject, "t", "--where", where).summary();
    assertThat(filtered.apply("nextval('s') > 0")).contains("read-only");
    assertThat(filtered.apply("excel_text(id, '0') = '1'"))
        .contains("exists in the excel extension");
    assertThat(Product.run("doctor", subject.url() + ";access_mode=READ_WRITE").out())
        .contains("takes only threads");
    assertThat(Product.run("doctor", subject.url() + ";threads=1").status()).isZero();
  }
}
