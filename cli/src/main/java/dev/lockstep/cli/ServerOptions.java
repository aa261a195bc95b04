package dev.lockstep.cli;

import dev.lockstep.model.Json;
import dev.lockstep.model.Problem;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.message.ChecksClient;
import dev.lockstep.model.message.Refused;
import dev.lockstep.model.message.Routes;
import java.net.http.HttpResponse;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** How a command line reaches the checks in force. */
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

  /** Returns the body of a good answer. */
  String call(String method, String query, Optional<Config> config, byte[] body) {
    HttpResponse<String> answer =
        new ChecksClient(url == null ? Config.local(port) : Config.http(url), Routes.CHECKS)
            .call(method, query, config.flatMap(Config::apiToken).map(it -> "Bearer " + it), body);
    if (answer.statusCode() == 200) {
      return answer.body();
    }
    throw new Problem(
        answer.body().startsWith("{\"error\":")
            ? Json.read(answer.body(), Refused.class).error()
            : "the server answered with the HTTP status " + answer.statusCode());
  }
}
