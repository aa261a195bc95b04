package dev.lockstep.system.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "benchmark",
    showDefaultValues = true,
    description =
        "Builds its own data, times Lockstep beside the baseline, checks the answers, and prints"
            + " Markdown tables.")
public final class Benchmark implements Callable<Integer> {
  enum Part {
    ORDERS,
    SHAPES,
    SMALL,
    SCALE,
    PRESTO,
    ENGINES,
    CAUSES,
    RULES
  }

  @Parameters(paramLabel = "PART", description = "Any of ${COMPLETION-CANDIDATES}.")
  List<Part> parts = List.of(Part.values());

  @Option(
      names = "--rows",
      description = "The rows of the orders table. The other sizes follow from it.")
  long rows = 5_000_000;

  @Option(names = "--runs", description = "How many runs each median is of.")
  int runs = 3;

  @Option(
      names = "--only",
      paramLabel = "REGEX",
      description = "Of the shapes, engines, causes or rules, only those that match.")
  String only = ".*";

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  public static void main(String[] args) {
    int status = 1;
    try {
      status =
          new CommandLine(new Benchmark()).setCaseInsensitiveEnumValuesAllowed(true).execute(args);
    } catch (AssertionError e) {
      System.err.println("a wrong answer: " + e.getMessage());
    } finally {
      // The servers stop in shutdown hooks.
      System.exit(status);
    }
  }

  @Override
  public Integer call() throws IOException {
    var rig = new Rig(Files.createTempDirectory("lockstep-bench-"), runs);
    try {
      for (Part part : parts) {
        switch (part) {
          case ORDERS -> new Ratios(rig, Ratios.ROW_STORES).inDepth(Shape.orders("orders", rows));
          case SHAPES -> shapes(new Ratios(rig, Ratios.ROW_STORES), rows, shape -> shape);
          case SMALL -> Responsiveness.run(rig, rows);
          case SCALE -> Scale.run(rig, rows);
          case ENGINES -> Joins.run(rig, rows, only);
          case RULES -> Tallying.run(rig, rows, only);
          case CAUSES -> Explaining.run(rig, rows * 2 / 5, only);
          case PRESTO -> {
            var ratios = new Ratios(rig, Ratios.PRESTO);
            if ("orders".matches(only)) {
              ratios.inDepth(Shape.orders("orders", rows).inMilliseconds());
            }
            shapes(ratios, rows * 2 / 5, Shape::inMilliseconds);
          }
        }
      }
      return 0;
    } finally {
      FileUtils.deleteQuietly(rig.folder.toFile());
    }
  }

  private void shapes(Ratios ratios, long size, UnaryOperator<Shape> fit) {
    Shape.others(size).stream()
        .filter(shape -> shape.name().matches(only))
        .map(fit)
        .forEach(shape -> ratios.equal(shape.name(), List.of(shape)));
    if ("days".matches(only)) {
      ratios.largeDay(size / 5, fit);
    }
    if ("schema".matches(only)) {
      List<Shape> tables =
          IntStream.range(0, (int) (size / 10_000))
              .mapToObj(i -> fit.apply(Shape.orders("t" + i, 1000)))
              .toList();
      ratios.equal("schema of " + tables.size(), tables);
    }
  }
}
