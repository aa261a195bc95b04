package dev.lockstep.collector;

import dev.lockstep.messaging.boot.ServiceCommand;
import dev.lockstep.model.Problem;
import dev.lockstep.model.config.Config;
import dev.lockstep.platforms.Platform;
import dev.lockstep.platforms.probe.Probe;
import io.quarkus.runtime.annotations.QuarkusMain;
import java.util.Set;

/** Runs tasks on the platforms of its config, read-only. */
@QuarkusMain(name = "collector")
public final class CollectorMain {
  private CollectorMain() {}

  public static void main(String[] args) {
    new ServiceCommand(8082, ServiceCommand.State.NONE, CollectorMain::platforms)
        .run("collector-service", args);
  }

  /** The platforms to serve. Their variables must be set, and their URLs of a known engine. */
  public static Set<String> platforms(Config config) {
    if (config.platformNames().isEmpty()) {
      throw new Problem("the config lists no platforms");
    }
    config
        .platformNames()
        .forEach(name -> new Platform(config.platform(name), Probe.Depth.FULL).close());
    return config.platformNames();
  }
}
