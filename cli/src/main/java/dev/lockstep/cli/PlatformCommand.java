package dev.lockstep.cli;

import dev.lockstep.model.Json;
import dev.lockstep.model.Problem;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.message.PlatformLoad;
import dev.lockstep.model.message.Routes;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** A command that is one call about one platform. */
@Command(sortOptions = false)
abstract class PlatformCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(paramLabel = "PLATFORM", description = "Its name.")
  String platform;

  @Mixin RemoteOptions remote;

  @Command(
      name = "pause",
      description = "Cancel a platform's queries, and hold its tasks and deadlines until resume.")
  static final class Pause extends PlatformCommand {}

  @Command(name = "resume", description = "Let a paused platform's tasks run again.")
  static final class Resume extends PlatformCommand {}

  @Override
  public Integer call() {
    if (!Config.isPlatformName(platform)) {
      throw new Problem("'" + platform + "' is no platform's name");
    }
    PlatformLoad load =
        Json.read(
            remote.api().call("POST", Routes.PLATFORMS + "/" + platform + "/" + spec.name(), ""),
            PlatformLoad.class);
    spec.commandLine()
        .getOut()
        .println(platform + (load.paused() ? " is paused" : " is running again"));
    return 0;
  }
}
