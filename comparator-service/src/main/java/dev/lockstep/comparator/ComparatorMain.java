package dev.lockstep.comparator;

import dev.lockstep.messaging.boot.ServiceCommand;
import io.quarkus.runtime.annotations.QuarkusMain;
import java.util.Set;

/** Pairs the two sides' measurements, and alone writes verdicts. */
@QuarkusMain(name = "comparator")
public final class ComparatorMain {
  private ComparatorMain() {}

  public static void main(String[] args) {
    new ServiceCommand(8083, ServiceCommand.State.KEPT, config -> Set.of())
        .run("comparator-service", args);
  }
}
