package dev.lockstep.cli;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.cli.doctor.Doctor;
import dev.lockstep.model.Problem;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.config.Rules;
import java.nio.file.Path;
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
    name = "doctor",
    sortOptions = false,
    description =
        "Prove that each platform is read and hashed rightly, and that each check can run.",
    footer = {"", "Exit status: 0 if all is well, 1 if something failed its test, 2 for an error."})
final class DoctorCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "PLATFORM",
      description = "A platform's name in the config, or a JDBC URL (default: all in the config).")
  List<String> names = new ArrayList<>();

  @Option(
      names = "--charset",
      paramLabel = "CHARSET",
      description = "Of the bytes in LATIN columns, such as GBK.")
  @Nullable String charset;

  @Mixin PlatformOptions platforms;

  @Override
  public Integer call() {
    Optional<Config> config =
        names.isEmpty()
            ? Optional.of(
                Config.load(requireNonNullElse(platforms.config, Path.of(Config.DEFAULT_FILE))))
            : Config.loadIfAny(platforms.config);
    List<String> wanted =
        names.isEmpty() ? List.copyOf(config.orElseThrow().platformNames()) : names;
    if (wanted.isEmpty()) {
      throw new Problem("the config lists no platforms");
    }
    List<PlatformConfig> configs =
        wanted.stream()
            .map(name -> platforms.platform(name, charset == null ? null : Rules.charset(charset)))
            .toList();
    try (var doctor = new Doctor(spec.commandLine().getOut())) {
      configs.forEach(doctor::examine);
      config.ifPresent(it -> it.checks().forEach(doctor::examine));
      return doctor.worst().exitCode();
    }
  }
}
