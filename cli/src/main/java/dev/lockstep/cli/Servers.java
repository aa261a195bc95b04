package dev.lockstep.cli;

import dev.lockstep.model.config.Config;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The commands that start servers. They are kept out of this module, so that the others start at
 * once.
 */
public interface Servers {
  /** Runs until it is stopped, and returns the exit status. */
  int up(Config config, Path data, String host, int port, int kafkaPort, PrintWriter out);

  /** Takes the usual ports if none are given and those are free, and any others if not. */
  int demo(Optional<Integer> port, Optional<Integer> kafkaPort, boolean exit, PrintWriter out);
}
