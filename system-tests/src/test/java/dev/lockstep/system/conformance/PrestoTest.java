package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.plan.Method;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Alongside;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.PrestoServer;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Server;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
@Alongside
class PrestoTest extends Conformance implements SlowQueries {
  @Override
  public Map<Way, Method> methods() {
    return Map.of(
        Way.BOTH_MAY_STREAM,
        Method.STREAMED,
        Way.SUBJECT_IN_SQL,
        Method.NATIVE,
        Way.BOTH_IN_SQL,
        Method.MD5);
  }

  static final String NUMBERS =
      "select a * 1000 + b as n from unnest(sequence(0, 499)) x(a), unnest(sequence(1, 1000)) y(b)";

  @Override
  public String numbers() {
    return NUMBERS;
  }

  @Override
  public String lacks() {
    return "GB18030";
  }

  /** The last takes MD5, which its own hash spares it otherwise. */
  static List<Way> ways() {
    return List.of(Way.values());
  }

  @Test
  void aRunRecordsTheCpuThatItReports() {
    Verdict verdict =
        Product.verdict(
            subject().execute("create table t as select * from tpch.tiny.orders"),
            reference().table("t", "id int", "1"),
            "t",
            "--depth",
            "count");
    assertThat(verdict.source().cost().cpuMillis()).isNotNull();
    assertThat(verdict.source().cost().rows()).isEqualTo(15_000);
    assertThat(verdict.target().cost().cpuMillis()).isNull();
  }

  @Override
  public Server server() {
    return PrestoServer.INSTANCE;
  }

  @Override
  public boolean hasMicroseconds() {
    return false;
  }

  @Test
  void arraysMapsAndRowsCompareByStructure() {
    Database subject =
        subject()
            .execute(
                "create table t as select array[1, null] a, map(array['y', 'x'], array[2, 1]) m,"
                    + " cast(row(1, 'a') as row(n int, s varchar)) r");
    Database reference =
        reference()
            .execute(
                "create type pair as (n int, s text)",
                "create table t as select array[1, null] a, '{\"x\":1,\"y\":2}'::jsonb m, (1,"
                    + " 'a')::pair r");
    Verdict verdict = bothWays(subject, reference, "t");
    assertThat(verdict.status()).as(verdict::toString).isEqualTo(Status.GREEN);
  }

  @Test
  void aColumnThatCannotBeReadIsNamedInAYellowVerdict() {
    Database subject = subject().execute("create table t as select 1 id, array[x'00'] blobs");
    assertThat(Product.verdict(subject, subject, "t").summary())
        .startsWith("1 row equal; blobs was not compared");
  }

  @Test
  void numbersAreEqualByValueAtAnyScale() {
    Database subject =
        subject().table("t", "id int, v decimal(12,2)", "1,1.5;2,1.00;3,0;4,-0.01;5,0.16;6,7");
    subject.table("finer", "id bigint, v decimal(18,4)", "1,1.5;2,1.001;3,~;4,-0.01;5,0.0016;6,7");

    Database reference =
        reference()
            .table(
                "t",
                "id numeric, v numeric",
                "1.0,1.500;2,1.001;3,NaN;4,-0.01;5,184467440737095516.32;6,7");
    List<String> changed = List.of("CHANGED [2]", "CHANGED [3]", "CHANGED [5]");

    assertThat(Subject.keys(bothWays(subject, reference, "t", "--key", "id"))).isEqualTo(changed);
    assertThat(Subject.keys(Product.verdict(subject, subject, "t", "finer", "--key", "id")))
        .isEqualTo(changed);
    // In hundredths, this would wrap round to 0.
    reference.execute("update t set v = 4611686018427387904 where id = 3");
    assertThat(Subject.keys(bothWays(subject, reference, "t", "--key", "id"))).isEqualTo(changed);
  }

  @Test
  void microsecondsThatPrestoLacksAreADifference() {
    assertThat(
            bothWays(
                    subject().table("t", "at timestamp(6)", "2027-01-03 10:00:00.123"),
                    reference().table("t", "at timestamp(6)", "2027-01-03 10:00:00.123456"),
                    "t")
                .status())
        .isEqualTo(Status.RED);
  }
}
