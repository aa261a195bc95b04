package dev.lockstep.cli;

import dev.lockstep.cli.remote.Api;
import dev.lockstep.model.config.Config;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** How a command line reaches a running Lockstep. */
@Command
final class ServerOptions {
  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The HTTP port, as given to up (default: " + Config.DEFAULT_PORT + ").")
  int port = Config.DEFAULT_PORT;

  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "The address of report-service, if it is on another machine.")
  @Nullable String url;

  Api api(Optional<Config> config) {
    return new Api(
        url == null ? Config.local(port) : Config.http(url), config.flatMap(Config::apiToken));
  }
}
