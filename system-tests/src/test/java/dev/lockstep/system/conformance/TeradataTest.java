package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.plan.Method;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.standalone.embedded.Ports;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Server;
import dev.lockstep.system.support.TeradataStandIn;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * The conformance suite on the stand-in, which is no real server, with the rows hashed in its SQL.
 */
@Tag("slow")
class TeradataTest implements PushdownConformance {
  @Override
  public Server server() {
    return TeradataStandIn.INSTANCE;
  }

  @Override
  public Way way() {
    return Way.BOTH_IN_SQL;
  }

  @Override
  public Map<Way, Method> methods() {
    return Map.of(way(), Method.MD5);
  }

  @Override
  public String lacks() {
    return "time_in_text, GB18030";
  }

  @Override
  public String numbers() {
    return "select generate_series(1, 500000) as n";
  }

  /** Teradata has no single precision, and its own types are added. */
  @Override
  public Stream<TypeCase> typeCases() {
    return Stream.concat(
        PushdownConformance.super.typeCases().filter(type -> !type.type().equals("real")),
        Stream.of(
            TypeCase.of("numeric", "-0.7", "7", "0." + "3".repeat(38), "1" + "0".repeat(50), "0"),
            TypeCase.of(
                "timetz", "23:30:00-05 => 04:30:00", "00:00:00.000001+00 => 00:00:00.000001")));
  }

  /** With fewer rows, since the stand-in's functions are slow. */
  @Test
  @Override
  public void differencesInEveryBucketAreCountedExactly() {
    String table = "create table t as select n as id, n %% 7 + %s as v from generate_series(%s) n";
    Verdict verdict =
        Product.verdict(
            subject().execute(table.formatted("0", "1, 6000")),
            reference().execute(table.formatted("(n % 3 = 0)::int", "2, 6002")),
            "t",
            "--key",
            "id");

    assertThat(verdict.rows())
        .as(verdict::summary)
        .isEqualTo(new Verdict.RowCounts(6000, 6001, 3999, 2000, 1, 2, true));
  }

  /** The port is a parameter here. */
  @Test
  @Override
  public void aServerThatIsDownIsNamed() {
    Product.Outcome outcome =
        Product.run("doctor", subject().url().replaceFirst("PORT=\\d+", "PORT=" + Ports.any()));

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out())
        .contains("jdbc:teradata://127.0.0.1", "refused")
        .doesNotContain(Server.PASSWORD);
  }
}
