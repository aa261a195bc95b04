package dev.lockstep.system;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.lockstep.system.support.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final List<String> SERVICES =
      List.of("coordinator", "collector", "comparator", "report");
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.lockstep");

  private static String[] packages(String... modules) {
    return Stream.of(modules).map(module -> "dev.lockstep." + module + "..").toArray(String[]::new);
  }

  @Test
  void servicesRestOnLibrariesAndNeverOnEachOther() {
    var layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
    for (String module :
        List.of(
            "model",
            "platforms",
            "compare",
            "messaging",
            "coordinator",
            "collector",
            "comparator",
            "report",
            "cli",
            "standalone")) {
      layers = layers.layer(module).definedBy(packages(module));
    }
    layers
        .whereLayer("model")
        .mayNotAccessAnyLayer()
        .whereLayer("platforms")
        .mayOnlyAccessLayers("model")
        .whereLayer("compare")
        .mayOnlyAccessLayers("model")
        .whereLayer("messaging")
        .mayOnlyAccessLayers("model")
        .whereLayer("coordinator")
        .mayOnlyAccessLayers("model", "messaging", "compare")
        .whereLayer("collector")
        .mayOnlyAccessLayers("model", "messaging", "platforms")
        .whereLayer("comparator")
        .mayOnlyAccessLayers("model", "messaging", "compare")
        .whereLayer("report")
        .mayOnlyAccessLayers("model", "messaging")
        .whereLayer("cli")
        .mayOnlyAccessLayers("model", "platforms", "compare")
        .check(PRODUCT);
  }

  @Test
  void onlyMessagingAmongTheLibrariesKnowsQuarkus() {
    noClasses()
        .that()
        .resideInAnyPackage(packages("model", "platforms", "compare", "cli"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "io.quarkus..",
            "io.smallrye..",
            "io.vertx..",
            "jakarta..",
            "org.eclipse.microprofile..")
        .check(PRODUCT);
  }

  @Test
  void judgingDoesNoInputOrOutput() {
    noClasses()
        .that()
        .resideInAnyPackage(packages("compare"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "java.io..",
            "java.net..",
            "java.nio.file..",
            "java.nio.channels..",
            "java.sql..",
            "org.apache.kafka..")
        .check(PRODUCT);
  }

  @Test
  void collectorsKeepNoState() {
    noClasses()
        .that()
        .resideInAnyPackage(packages("collector"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.lockstep.messaging.store..", "org.hibernate..")
        .check(PRODUCT);
  }

  @Test
  void enginesKnowOnlyTheSharedBase() {
    slices()
        .matching("dev.lockstep.platforms.(postgres|mysql|presto|hive|duckdb|teradata|jdbc)..")
        .should()
        .notDependOnEachOther()
        .check(PRODUCT);
  }

  @Test
  void noServiceNamesAnothersTables() throws IOException {
    for (String service : SERVICES) {
      String others =
          SERVICES.stream().filter(other -> !other.equals(service)).collect(joining("|"));
      try (Stream<Path> files = Files.walk(Product.ROOT.resolve(service + "-service/src/main"))) {
        assertThat(files.filter(Files::isRegularFile))
            .isNotEmpty()
            .allSatisfy(file ->
                assertThat(Files.readString(file))
                    .doesNotContainPattern(
                        "(?i)(from|into|join|update|table) ("
                            + others
                            + ")\\.\\w|schema = \"("
                            + others
                            + ")"));
      }
    }
  }
}
