package dev.lockstep.cli;

import dev.lockstep.model.Problem;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.config.Login;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.config.Streaming;
import dev.lockstep.platforms.file.FileUrl;
import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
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
    PlatformConfig platform = find(urlOrName);
    Streaming wanted = streaming == null ? null : Streaming.parse(streaming);
    // A file's rows are here already, so the option is meant for the other side.
    return platform.overridden(FileUrl.isPath(platform.login().url()) ? null : wanted, charset);
  }

  /** A bare word is a platform's name before it is a folder's. */
  private PlatformConfig find(String urlOrName) {
    String address = new Login(urlOrName, null, null).address();
    boolean bare = urlOrName.matches("[^./?]*");
    if (!bare && FileUrl.isPath(urlOrName)) {
      return PlatformConfig.ofUrl(FileUrl.withoutQuery(urlOrName), urlOrName);
    }
    if (urlOrName.contains(":")) {
      return PlatformConfig.ofUrl(address, urlOrName);
    }
    Optional<Config> found = Config.loadIfAny(config);
    if (new File(urlOrName).exists()
        && found.filter(it -> it.platformNames().contains(urlOrName)).isEmpty()) {
      return PlatformConfig.ofUrl(urlOrName, urlOrName);
    }
    return found
        .orElseThrow(() ->
            new Problem(
                "'"
                    + address
                    + "' is not a JDBC URL or a file, and there is no "
                    + Config.DEFAULT_FILE
                    + " in which to look for a platform of that name"))
        .platform(address);
  }
}
