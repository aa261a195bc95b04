package dev.lockstep.cli;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.cli.diff.OpenPlatforms;
import dev.lockstep.cli.init.Base;
import dev.lockstep.cli.init.Summary;
import dev.lockstep.cli.terminal.ProgressLine;
import dev.lockstep.compare.onboard.Draft;
import dev.lockstep.compare.onboard.Onboarding;
import dev.lockstep.compare.onboard.Outcome;
import dev.lockstep.model.Both;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.Words;
import dev.lockstep.model.config.CheckSet;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.config.NameRule;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.platforms.Platform;
import dev.lockstep.platforms.probe.Probe;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "init",
    sortOptions = false,
    sortSynopsis = false,
    description = "Read two catalogs, and write a config with a check for each pair of tables.",
    footer = {
      "",
      "Examples:",
      "  lockstep init --source 'jdbc:mariadb://db1/shop?user=checker' \\",
      "                --target 'jdbc:postgresql://db2/shop?user=checker' --find-keys --trial",
      "  lockstep init --source old --target new --tables 'hr.*=ods.hr_*' --out more.yaml"
    })
final class InitCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(
      names = "--source",
      required = true,
      paramLabel = "URL",
      description = "A JDBC URL, a platform's name in the config, or a folder of data files.")
  String source;

  @Option(names = "--target", required = true, paramLabel = "URL", description = "Likewise.")
  String target;

  @Option(
      names = "--tables",
      paramLabel = "PATTERN[=PATTERN]",
      description =
          "The source's tables and their names on the target, as 'sales.*=ods.s_*' (default: '*').")
  List<String> tables = new ArrayList<>();

  @Option(
      names = "--names",
      paramLabel = "SOURCE,TARGET",
      description = "What the config calls platforms that are given by URL (default: old,new).")
  String names = "old,new";

  @Option(
      names = "--find-keys",
      description = "Scan the source's tables that declare no key, for one.")
  boolean findKeys;

  @Option(names = "--count", description = "Scan the source's tables whose size no catalog gives.")
  boolean count;

  @Option(
      names = "--trial",
      description = "Start the checks on trial, so that they raise no alert.")
  boolean trial;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description =
          "The config to write, which must not exist (default: " + Config.DEFAULT_FILE + ").")
  Path file = Path.of(Config.DEFAULT_FILE);

  @Mixin PlatformOptions platforms;

  @Override
  public Integer call() {
    if (Files.exists(file)) {
      throw new Problem(file + " exists already; name a new file with --out");
    }
    if (!Files.isWritable(requireNonNullElse(file.toAbsolutePath().getParent(), file))) {
      throw new Problem("cannot write " + file + ": its folder is missing or read-only");
    }
    Optional<Config> earlier = Config.loadIfAny(platforms.config);
    Both<PlatformConfig> configs =
        Both.of(side -> platform(side, earlier.map(Config::platformNames).orElse(Set.of())));
    var base = new Base(earlier, configs);
    // In the new config, a platform that was given by its URL has the other's key.
    Optional<String> maskKey =
        Stream.of(Side.values())
            .map(side -> configs.get(side).masking().key())
            .filter(Objects::nonNull)
            .findFirst();
    Outcome outcome =
        explore(
            configs.map(config -> maskKey.map(config::withMaskKey).orElse(config)),
            earlier.map(Config::checkSet));
    PrintWriter out = spec.commandLine().getOut();
    if (outcome.proposals().isEmpty()) {
      new Summary(outcome, out).print(findKeys);
      if (outcome.checked() == 0) {
        throw new Problem(
            "no table has a partner; say how they are named, as --tables 'sales.*=ods.s_*'");
      }
      out.println("wrote nothing: each pair of tables has a check already");
      return 0;
    }
    write(Draft.write(base.settings(), outcome, trial), earlier.isPresent());
    out.println(
        Words.plain(
            "wrote "
                + file
                + ", with "
                + Words.count(
                    outcome.proposals().size(), earlier.isPresent() ? "new check" : "check")
                + (trial ? " on trial" : "")));
    new Summary(outcome, out).print(findKeys);
    if (!base.variables().isEmpty()) {
      out.println(
          "A URL's password is not in the file: set "
              + String.join(" and ", base.variables())
              + " to it.");
    }
    return 0;
  }

  private Outcome explore(Both<PlatformConfig> configs, Optional<CheckSet> earlier) {
    boolean oneDatabase = configs.source().login().reachesTheSameAs(configs.target().login());
    List<NameRule> rules = NameRule.parseAll(tables, oneDatabase);
    boolean loosens = configs.source().loosens() || configs.target().loosens();
    Both<Platform> both =
        configs.map(
            config -> new Platform(config, loosens ? Probe.Depth.RULES : Probe.Depth.QUICK));
    var onboarding =
        new Onboarding(
            configs.map(PlatformConfig::name),
            both.map(it -> it.job("init").explorer()),
            oneDatabase,
            findKeys,
            count);
    try (var _ = new OpenPlatforms(both.source(), both.target());
        var _ =
            new ProgressLine(
                spec.commandLine().getErr(),
                () ->
                    onboarding.status()
                        + ", rows read: "
                        + Words.number(both.source().rowsRead()))) {
      return onboarding.run(rules, earlier);
    }
  }

  private PlatformConfig platform(Side side, Set<String> listed) {
    String given = side.pick(source, target);
    PlatformConfig platform = platforms.platform(given, null);
    if (listed.contains(given)) {
      return platform;
    }
    List<String> both = List.of(names.split(",", -1));
    if (both.size() != 2
        || both.get(0).equals(both.get(1))
        || !both.stream().allMatch(Config::isPlatformName)) {
      throw new Problem("--names takes two names of ASCII letters, digits, - and _, as legacy,dws");
    }
    String name = both.get(side.pick(0, 1));
    if (listed.contains(name)) {
      throw new Problem(
          "the config has a platform '"
              + name
              + "' already: give --"
              + side.label()
              + " that name, or choose another with --names");
    }
    return platform.named(name);
  }

  /** An earlier config may hold secrets, so a copy of it is for its owner alone. */
  private void write(String text, boolean copies) {
    try {
      Files.createFile(
          file,
          PosixFilePermissions.asFileAttribute(
              PosixFilePermissions.fromString(copies ? "rw-------" : "rw-rw-rw-")));
      Files.writeString(file, text);
    } catch (IOException e) {
      throw new Problem("cannot write " + file, e.toString());
    }
  }
}
