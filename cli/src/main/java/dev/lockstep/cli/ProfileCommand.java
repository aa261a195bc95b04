package dev.lockstep.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lockstep.cli.diff.OpenPlatforms;
import dev.lockstep.cli.remote.Api;
import dev.lockstep.cli.terminal.ProfilePrinter;
import dev.lockstep.cli.terminal.ProgressLine;
import dev.lockstep.model.Ids;
import dev.lockstep.model.Json;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Words;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.config.ProfileReader;
import dev.lockstep.model.config.Rules;
import dev.lockstep.model.config.Setting;
import dev.lockstep.model.message.Routes;
import dev.lockstep.model.message.Started;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.profile.Expectations;
import dev.lockstep.model.profile.Expected;
import dev.lockstep.model.profile.Profile;
import dev.lockstep.model.profile.ProfileSpec;
import dev.lockstep.platforms.Platform;
import dev.lockstep.platforms.file.FileUrl;
import dev.lockstep.platforms.probe.Probe;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "profile",
    sortOptions = false,
    description = "Describe one table's values, and hold them against expectations.",
    footer = {
      "",
      "Examples:",
      "  lockstep profile 'jdbc:postgresql://db2/shop?user=checker' orders --propose > expect.yaml",
      "  lockstep profile dws orders --expect expect.yaml",
      "  lockstep profile nightly-orders --keep"
    })
final class ProfileCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      index = "0",
      paramLabel = "PLATFORM",
      description =
          "A JDBC URL, a platform's name in the config, or a data file; with no TABLE, a profile's"
              + " name there.")
  String first;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "TABLE",
      description = "A table, or schema.table.")
  @Nullable String table;

  @Option(names = "--where", paramLabel = "SQL", description = "A condition for its rows.")
  @Nullable String where;

  @Option(
      names = "--mask",
      split = ",",
      paramLabel = "COLUMN",
      description = "A column of which only NULLs and distinct values are counted.")
  List<String> mask = new ArrayList<>();

  @Option(
      names = "--expect",
      paramLabel = "FILE",
      description = "Expectations, as --propose prints them. One that is not met is red.")
  @Nullable Path expect;

  @Option(
      names = "--propose",
      description = "Print expectations that the table meets, in place of the profile.")
  boolean propose;

  @Option(names = "--json", description = "Print the profile as one JSON document.")
  boolean json;

  @Option(
      names = "--keep",
      description = "Have the running Lockstep take it, and keep it in its history.")
  boolean keep;

  @Option(
      names = "--charset",
      paramLabel = "CHARSET",
      description = "Of a text file, or of the bytes in LATIN columns.")
  @Nullable String charset;

  @Mixin PlatformOptions platforms;
  @Mixin ServerOptions server;

  @Override
  public Integer call() {
    Path file = Path.of(FileUrl.withoutQuery(first));
    if (table == null && Files.isRegularFile(file)) {
      table = TableName.of(String.valueOf(file.getFileName()).split("\\.", 2)[0]).text();
    }
    if (table == null && (where != null || expect != null || !mask.isEmpty())) {
      throw new Problem("a profile of the config has its own where, mask and expect");
    }
    Profile profile = keep ? kept() : taken();
    PrintWriter out = spec.commandLine().getOut();
    if (propose && profile.error() == null) {
      out.print(Expected.yaml(profile));
    } else if (json) {
      out.println(Json.write(profile));
    } else {
      new ProfilePrinter(out).print(profile);
    }
    return profile.status().exitCode();
  }

  private Profile taken() {
    Optional<ProfileSpec> named =
        table != null
            ? Optional.empty()
            : Optional.of(
                ProfileReader.named(
                    first,
                    Config.load(requireNonNullElse(platforms.config, Path.of(Config.DEFAULT_FILE)))
                        .checkSet()
                        .profiles()));
    PlatformConfig config =
        platforms.platform(
            named.map(ProfileSpec::platform).orElse(first),
            charset == null ? null : Rules.charset(charset));
    ProfileSpec wanted =
        named.orElseGet(() ->
            new ProfileSpec(
                requireNonNull(table),
                config.name(),
                table,
                where == null ? null : Rules.filter(where),
                mask,
                expect == null ? Expectations.NONE : ProfileReader.load(expect)));
    var platform = new Platform(config, Probe.Depth.QUICK);
    try (var _ = new OpenPlatforms(platform);
        var _ =
            new ProgressLine(
                spec.commandLine().getErr(),
                () -> "rows read: " + Words.number(platform.rowsRead()))) {
      return platform
          .job("profile=" + wanted.name())
          .profile(Ids.of(wanted.name(), Instant.now().toString()), wanted);
    }
  }

  private Profile kept() {
    if (table != null && !Config.isPlatformName(first)) {
      throw new Problem("with --keep, name a platform that a collector serves");
    }
    var request = new Setting.Entries();
    request =
        table == null
            ? request.with("name", Setting.of(first))
            : request
                .with("platform", Setting.of(first))
                .with("table", Setting.of(table))
                .with("mask", Setting.of(mask));
    request = where == null ? request : request.with("where", Setting.of(where));
    request = expect == null ? request : request.with("expect", ProfileReader.settings(expect));
    Api api = server.api(Config.loadIfAny(platforms.config));
    Started started = Json.read(api.call("POST", Routes.PROFILES, request.yaml()), Started.class);
    try (var _ = new ProgressLine(spec.commandLine().getErr(), () -> "waiting for the collector")) {
      return Json.read(api.await(Routes.PROFILES + "/" + started.id()), Profile.class);
    }
  }
}
