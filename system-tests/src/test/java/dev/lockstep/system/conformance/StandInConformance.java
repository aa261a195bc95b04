package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.plan.Method;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.StandInServer;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a descendant of PostgreSQL must do, hashing in SQL, against a side that streams. */
abstract class StandInConformance implements PushdownConformance {
  @Override
  public abstract StandInServer server();

  @Override
  public Way way() {
    return Way.SUBJECT_IN_SQL;
  }

  @Override
  public Map<Way, Method> methods() {
    return Map.of(way(), Method.MD5);
  }

  @Override
  public String numbers() {
    return "select generate_series(1::bigint, 500000) as n";
  }

  @Override
  public Stream<TypeCase> typeCases() {
    return Stream.concat(
        PushdownConformance.super.typeCases(),
        Stream.of(
            TypeCase.of(
                "numeric", "NaN", "0.250 => 0.25", "-0.5", "100.0 => 100", "1", "10.50 => 10.5"),
            TypeCase.of("char(3)", "  => ", "a"),
            TypeCase.of(
                "timestamp",
                "infinity",
                "-infinity",
                "0044-03-15 10:00:00 BC => -0043-03-15 10:00:00")));
  }

  @Test
  void byDefaultNoRowTravels() {
    Database subject = server().database().table("t", "id int, doc json", "1,[1]");
    assertThat(Product.run("doctor", subject.url()).out())
        .contains("streaming: forbid", "method: md5\n");
    assertThat(Product.verdict(subject, subject, "t").summary())
        .startsWith("1 row equal; doc was not compared");
  }
}
