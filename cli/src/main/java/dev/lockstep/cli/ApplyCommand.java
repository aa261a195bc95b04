package dev.lockstep.cli;

import static java.util.stream.Collectors.joining;

import dev.lockstep.cli.terminal.Terminal;
import dev.lockstep.model.Json;
import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Words;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.message.Revision;
import dev.lockstep.model.message.Routes;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "apply",
    sortOptions = false,
    description = "Put a config's checks and tiers in force, and show what that changes.")
final class ApplyCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "Default: " + Config.DEFAULT_FILE + ".")
  Path config = Path.of(Config.DEFAULT_FILE);

  @Option(names = "--dry-run", description = "Only show what would change.")
  boolean dryRun;

  @Option(names = "--remove", description = "End the checks in force that the config lacks.")
  boolean remove;

  @Option(names = "--json", description = "Print the changes as one JSON document.")
  boolean json;

  @Mixin ServerOptions server;

  @Override
  public Integer call() {
    Config loaded = Config.load(config);
    if (loaded.checkSet().size() == 0 && !remove) {
      throw new Problem(config + " lists no checks");
    }
    String answer =
        server
            .api(Optional.of(loaded))
            .call(
                "PUT",
                Routes.CHECKS
                    + "?"
                    + Routes.DRY_RUN
                    + "="
                    + dryRun
                    + "&"
                    + Routes.REMOVE
                    + "="
                    + remove,
                loaded.checkSet().yaml());
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(answer);
    } else {
      print(Json.read(answer, Revision.class), out);
    }
    return 0;
  }

  private static void print(Revision revision, PrintWriter out) {
    for (Revision.Change change : revision.changes()) {
      out.println(
          "%-8s%s"
                  .formatted(
                      Names.fold(change.kind().name()),
                      change.section().equals("checks")
                          ? ""
                          : change.section().replaceFirst("s$", " "))
              + Terminal.bold(Words.plain(change.name())));
      change.before().forEach(line -> out.println("        - " + Words.plain(line)));
      change.after().forEach(line -> out.println("        + " + Words.plain(line)));
    }
    String counts =
        revision.changes().stream()
            .collect(
                Collectors.groupingBy(Revision.Change::kind, TreeMap::new, Collectors.counting()))
            .entrySet()
            .stream()
            .map(kind -> Words.number(kind.getValue()) + " " + Names.fold(kind.getKey().name()))
            .collect(joining(", "));
    out.println(
        counts.isEmpty()
            ? "no change to the checks or tiers; a change to a platform needs a restart"
            : (revision.applied() ? "in force now: " : "a dry run, so not in force: ") + counts);
  }
}
