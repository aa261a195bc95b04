package dev.lockstep.cli;

import dev.lockstep.cli.diff.Diff;
import dev.lockstep.cli.diff.Outputs;
import dev.lockstep.cli.terminal.ProgressLine;
import dev.lockstep.cli.terminal.VerdictPrinter;
import dev.lockstep.model.Both;
import dev.lockstep.model.Words;
import dev.lockstep.model.config.Rules;
import dev.lockstep.model.verdict.Status;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "diff",
    sortOptions = false,
    sortSynopsis = false,
    description = "Compare two tables now, with no server.",
    footer = {
      "",
      "In the rules, COLUMN can be type:text, type:number, type:float, type:time, type:binary or"
          + " type:json.",
      "",
      "Examples:",
      "  lockstep diff --source 'jdbc:mariadb://db1/shop?user=checker' \\",
      "                --target 'jdbc:postgresql://db2/shop?user=checker' orders sales.orders",
      "  lockstep diff --source 'orders.csv?dates=dmy' --target dws orders"
    })
final class DiffCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(
      names = "--source",
      required = true,
      paramLabel = "URL",
      description = "A JDBC URL, a platform's name in the config, or a data file or folder.")
  String source;

  @Option(names = "--target", required = true, paramLabel = "URL", description = "Likewise.")
  String target;

  @Parameters(
      index = "0",
      paramLabel = "TABLE",
      description = "A table, schema.table, or a pattern such as '*' or 'sales.*'.")
  String table;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "TARGET_TABLE",
      description = "Its name on the target, if that differs; for a pattern, 'schema.*'.")
  @Nullable String targetTable;

  @Mixin RuleOptions options;

  @Option(names = "--json", description = "Print one JSON verdict a line, and nothing else.")
  boolean json;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Write every differing row, as .csv, .jsonl or .parquet.")
  @Nullable Path out;

  @Option(
      names = "--repair-sql",
      paramLabel = "FILE",
      description = "Write the SQL that would make the target equal to the source. It is not run.")
  @Nullable Path repairSql;

  @Mixin PlatformOptions platforms;

  @Override
  public Integer call() {
    Rules rules = options.rules();
    var printer = new VerdictPrinter(spec.commandLine().getOut(), json, rules.metrics());
    PrintWriter err = spec.commandLine().getErr();
    List<String> warnings = new ArrayList<>();
    try (var diff =
            new Diff(
                new Both<>(source, target)
                    .map(name -> platforms.platform(name, options.platformCharset())),
                rules,
                new Outputs(out, repairSql, warnings::add));
        var progress = new ProgressLine(err, diff::status)) {
      List<Status> statuses = new ArrayList<>();
      diff.run(
          table,
          targetTable,
          verdict -> {
            statuses.add(verdict.status());
            progress.interrupt(() -> printer.print(verdict));
          },
          remark -> progress.interrupt(() -> err.println(Words.plain(remark))));
      progress.interrupt(() -> warnings.stream().map(Words::plain).forEach(err::println));
      progress.interrupt(() -> printer.printTotals(statuses));
      return statuses.stream().reduce(Status::worst).orElseThrow().exitCode();
    }
  }
}
