package dev.lockstep.cli;

import dev.lockstep.model.Problem;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.config.Login;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.config.Streaming;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** How a command line names platforms. */
@Command
final class PlatformOptions {
  @Option(
      names = "--streaming",
      paramLabel = "allow|avoid|forbid",
      description = "Whether rows may travel here to be hashed (default: what suits each engine).")
  @Nullable String streaming;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "The config that names the platforms (default: " + Config.DEFAULT_FILE + ").")
  @Nullable Path config;

  PlatformConfig platform(String urlOrName, @Nullable String charset) {
    return find(urlOrName)
        .overridden(streaming == null ? null : Streaming.parse(streaming), charset);
  }

  private PlatformConfig find(String urlOrName) {
    String address = new Login(urlOrName, null, null).address();
    if (urlOrName.contains(":")) {
      return PlatformConfig.ofUrl(address, urlOrName);
    }
    return Config.loadIfAny(config)
        .orElseThrow(
            () ->
                new Problem(
                    "'"
                        + address
                        + "' is not a JDBC URL, and there is no "
                        + Config.DEFAULT_FILE
                        + " in which to look for a platform of that name"))
        .platform(address);
  }
}
