package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.Product;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Its catalog can be listed and surveyed, and a key tried on its rows. */
interface InitConformance extends Subject {
  @Test
  default void initFindsItsTablesTheirKeysAndANarrowerType(@TempDir Path folder) {
    Database subject =
        subject()
            .table(
                "t",
                List.of("id integer", "amt decimal(9,2)"),
                List.of(List.of("1", "1.5"), List.of("2", "1.5")));
    Database reference =
        reference().execute("create table ods_t (id integer, amount numeric(9,1))");
    Path file = folder.resolve("lockstep.yaml");
    Product.Outcome outcome =
        Product.run(
            "init",
            "--source",
            subject.url(),
            "--target",
            reference.url(),
            "--find-keys",
            "--out",
            file.toString());
    assertThat(outcome.out())
        .as(outcome.err())
        .contains("1 found in the data", "1 small\n")
        .doesNotContain("not read");
    assertThat(file)
        .content()
        .containsIgnoringCase("key: [id]")
        .containsIgnoringCase("rename: {amt: amount}")
        .containsIgnoringCase("amt is narrower on the target");
  }
}
