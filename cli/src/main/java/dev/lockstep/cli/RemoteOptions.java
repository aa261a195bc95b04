package dev.lockstep.cli;

import dev.lockstep.cli.remote.Api;
import dev.lockstep.model.config.Config;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** For a command that needs of the config only its token. */
@Command
final class RemoteOptions {
  @Mixin ServerOptions server;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description =
          "The config, for its api_token (default: " + Config.DEFAULT_FILE + ", if there is one).")
  @Nullable Path config;

  Api api() {
    return server.api(Config.loadIfAny(config));
  }
}
