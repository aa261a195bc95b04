package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.Product;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Runs the script of {@code diff --repair-sql} as the target's owner would. */
final class Repairs {
  private Repairs() {}

  /** The tables differ before it, and are equal after it. Returns the script. */
  static String turnGreen(Database source, Database target, String... args) {
    try {
      Path file = Files.createTempFile("lockstep-test-", ".sql");
      Verdict before =
          Product.verdict(
              source,
              target,
              Stream.concat(Stream.of(args), Stream.of("--repair-sql", file.toString()))
                  .toArray(String[]::new));
      String script = Files.readString(file);
      Files.delete(file);
      assertThat(before.status()).as(before::summary).isEqualTo(Status.RED);
      target.execute(script.replaceAll("(?m)\\A(^-- .*\\n)+", "").split(";\n"));
      Verdict after = Product.verdict(source, target, args);
      assertThat(after.rows())
          .as("%s%n%s", after, script)
          .isNotNull()
          .extracting(Verdict.RowCounts::equal)
          .isEqualTo(before.rows().source());
      assertThat(after.status()).as("%s%n%s", after, script).isIn(Status.GREEN, Status.YELLOW);
      return script;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
