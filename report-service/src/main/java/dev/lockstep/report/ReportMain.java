package dev.lockstep.report;

import dev.lockstep.messaging.boot.ServiceCommand;
import dev.lockstep.model.config.Config;
import io.quarkus.runtime.annotations.QuarkusMain;
import java.util.Set;

/** Remembers verdicts, and tells people. */
@QuarkusMain(name = "report")
public final class ReportMain {
  private ReportMain() {}

  public static void main(String[] args) {
    new ServiceCommand(Config.DEFAULT_PORT, ServiceCommand.State.KEPT, config -> Set.of())
        .run("report-service", args);
  }
}
