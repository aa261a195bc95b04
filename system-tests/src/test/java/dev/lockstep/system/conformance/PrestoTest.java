package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.plan.Method;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.PrestoServer;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Server;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class PrestoTest extends Conformance {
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

  @Override
  public String numbers() {
    return "select a * 1000 + b as n from unnest(sequence(0, 299)) x(a), unnest(sequence(1, 1000))"
        + " y(b)";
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
