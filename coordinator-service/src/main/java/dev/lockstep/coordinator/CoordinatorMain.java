package dev.lockstep.coordinator;

import dev.lockstep.messaging.boot.ServiceCommand;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.Config;
import io.quarkus.runtime.annotations.QuarkusMain;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides what to measure, and when. */
@QuarkusMain(name = "coordinator")
public final class CoordinatorMain {
  private CoordinatorMain() {}

  public static void main(String[] args) {
    new ServiceCommand(8081, ServiceCommand.State.KEPT, CoordinatorMain::platforms)
        .run("coordinator-service", args);
  }

  /** The platforms that the checks name. */
  public static Set<String> platforms(Config config) {
    return config.checks().stream()
        .flatMap(check -> Stream.of(check.tables().source(), check.tables().target()))
        .map(Check.TableRef::platform)
        .collect(Collectors.toSet());
  }
}
