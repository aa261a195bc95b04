package dev.lockstep.coordinator;

import dev.lockstep.messaging.boot.ServiceCommand;
import dev.lockstep.model.config.Config;
import io.quarkus.runtime.annotations.QuarkusMain;
import java.util.HashSet;
import java.util.Set;

/** Decides what to measure, and when. */
@QuarkusMain(name = "coordinator")
public final class CoordinatorMain {
  private CoordinatorMain() {}

  public static void main(String[] args) {
    new ServiceCommand(
            Config.DEFAULT_COORDINATOR_PORT, ServiceCommand.State.KEPT, CoordinatorMain::platforms)
        .run("coordinator-service", args);
  }

  /** Those that the config lists, or that its checks name. */
  static Set<String> platforms(Config config) {
    Set<String> platforms = new HashSet<>(config.platformNames());
    platforms.addAll(config.checkSet().platforms());
    return platforms;
  }
}
