package dev.lockstep.cli;

import dev.lockstep.cli.diff.Diff;
import dev.lockstep.cli.terminal.ProgressLine;
import dev.lockstep.cli.terminal.Terminal;
import dev.lockstep.cli.terminal.VerdictPrinter;
import dev.lockstep.model.Both;
import dev.lockstep.model.Problem;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.config.Login;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.config.Rules;
import dev.lockstep.model.value.Tolerance;
import dev.lockstep.model.verdict.Status;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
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
      "Example:",
      "  lockstep diff --source 'jdbc:mariadb://db1/shop?user=checker' \\",
      "                --target 'jdbc:postgresql://db2/shop?user=checker' orders sales.orders"
    })
final class DiffCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(
      names = "--source",
      required = true,
      paramLabel = "URL",
      description = "A JDBC URL, or a platform's name in the config.")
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

  @Option(
      names = "--key",
      split = ",",
      paramLabel = "COLUMN",
      description = "What identifies a row (default: the primary key, else whole rows).")
  List<String> key = new ArrayList<>();

  @Option(names = "--where", paramLabel = "SQL", description = "A condition for both sides.")
  @Nullable String where;

  @Option(
      names = "--rename",
      paramLabel = "SOURCE=TARGET",
      description = "A column that has another name on the target.")
  Map<String, String> rename = new LinkedHashMap<>();

  @Option(
      names = "--exclude",
      split = ",",
      paramLabel = "COLUMN",
      description = "A column to leave out.")
  List<String> exclude = new ArrayList<>();

  @Option(
      names = "--tolerance",
      paramLabel = "COLUMN=AMOUNT",
      description = "How far numbers may differ, such as 0.01 or 5%%. Within it is yellow.")
  Map<String, String> tolerance = new LinkedHashMap<>();

  @Option(
      names = "--samples",
      paramLabel = "N",
      description = "How many differing rows to show (default: " + Rules.DEFAULT_SAMPLES + ").")
  int samples = Rules.DEFAULT_SAMPLES;

  @Option(
      names = "--metrics",
      description = "Add each column's NULL count, sum, average, extremes or checksum.")
  boolean metrics;

  @Option(
      names = "--xor-md5",
      paramLabel = "COLUMN[=CHARSET]",
      mapFallbackValue = "UTF-8",
      hideParamSyntax = true,
      description = "Add the classic checksum of a text column to the metrics.")
  Map<String, String> xorMd5 = new LinkedHashMap<>();

  @Option(names = "--json", description = "Print one JSON verdict a line, and nothing else.")
  boolean json;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "The config that names the platforms (default: " + Config.DEFAULT_FILE + ").")
  @Nullable Path config;

  @Override
  public Integer call() {
    Map<String, Tolerance> tolerances = new LinkedHashMap<>();
    tolerance.forEach((column, amount) -> tolerances.put(column, Tolerance.parse(amount)));
    var rules =
        new Rules(
            key.stream().map(String::strip).toList(),
            null,
            where,
            rename,
            exclude.stream().map(String::strip).toList(),
            tolerances,
            xorMd5,
            samples,
            metrics || !xorMd5.isEmpty());
    var printer = new VerdictPrinter(spec.commandLine().getOut(), json, rules.metrics());
    PrintWriter err = spec.commandLine().getErr();
    try (var diff = new Diff(new Both<>(platform(source), platform(target)), rules);
        var progress = new ProgressLine(err, diff::status)) {
      List<Status> statuses = new ArrayList<>();
      diff.run(
          table,
          targetTable,
          verdict -> {
            statuses.add(verdict.status());
            progress.interrupt(() -> printer.print(verdict));
          },
          remark -> progress.interrupt(() -> err.println(Terminal.plain(remark))));
      progress.interrupt(() -> printer.printTotals(statuses));
      return statuses.stream().reduce(Status::worst).orElseThrow().exitCode();
    }
  }

  private PlatformConfig platform(String urlOrName) {
    String address = new Login(urlOrName, null, null).address();
    if (urlOrName.contains(":")) {
      return PlatformConfig.ofUrl(address, urlOrName);
    }
    return Config.loadIfAny(config)
        .orElseThrow(
            () ->
                new Problem(
                    "'"
                        + address
                        + "' is not a JDBC URL, and there is no "
                        + Config.DEFAULT_FILE
                        + " in which to look for a platform of that name"))
        .platform(address);
  }
}
