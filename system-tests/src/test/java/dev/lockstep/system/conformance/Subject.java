package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.PostgresServer;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Server;
import java.util.List;

/** The engine that a conformance test runs on. PostgreSQL is the other side, in both directions. */
interface Subject {
  Server server();

  Way way();

  /** Whether the engine has a type like this one of PostgreSQL's. */
  default boolean has(String type) {
    return true;
  }

  default Database subject() {
    return server().database().with(way().subject);
  }

  default Database reference() {
    return PostgresServer.INSTANCE.database().with(way().reference);
  }

  /**
   * Compares in both directions, checks that they mirror each other, and returns the
   * subject-to-reference verdict.
   */
  default Verdict bothWays(Database subject, Database reference, String... args) {
    Verdict there = Product.verdict(subject, reference, args);
    assertThat(there.error()).isNull();
    Verdict back = Product.verdict(reference, subject, args);
    Verdict.RowCounts rows = there.rows();
    assertThat(back.status()).isEqualTo(there.status());
    assertThat(back.rows())
        .isEqualTo(
            new Verdict.RowCounts(
                /* source= */ rows.target(),
                /* target= */ rows.source(),
                rows.equal(),
                rows.changed(),
                /* onlySource= */ rows.onlyTarget(),
                /* onlyTarget= */ rows.onlySource(),
                true));
    return there;
  }

  static List<String> keys(Verdict verdict) {
    return verdict.differences().stream()
        .map(difference -> difference.kind() + " " + difference.key().values())
        .toList();
  }
}
