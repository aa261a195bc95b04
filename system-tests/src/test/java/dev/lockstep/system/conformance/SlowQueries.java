package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.Both;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.Product;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The suite in fewer queries, for an engine on which each takes long to start. */
interface SlowQueries extends PushdownConformance {
  /** In one direction; {@link PairingTest} has each engine on either side. */
  @Override
  default Verdict bothWays(Database subject, Database reference, String... args) {
    Verdict verdict = Product.verdict(subject, reference, args);
    assertThat(verdict.error()).isNull();
    return verdict;
  }

  /** All types in one table, but for JSON. */
  @Override
  @TestFactory
  default Stream<DynamicTest> eachValueEqualsItselfAndNoOther() {
    var values = new HardValues(typeCases(), new Both<>(way().subject, way().reference));
    var pair = new Both<Subject>(this, new PostgresTest());
    return Stream.concat(
        Stream.of(
            DynamicTest.dynamicTest("as cells", () -> values.check(pair)),
            DynamicTest.dynamicTest("in metrics and keys", () -> values.checkMetricsAndKeys(pair))),
        PushdownConformance.super
            .eachValueEqualsItselfAndNoOther()
            .filter(test -> test.getDisplayName().equals("json")));
  }

  /** Still more than one query takes. */
  @Override
  default int wide() {
    return 270;
  }
}
