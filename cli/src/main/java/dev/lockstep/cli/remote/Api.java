package dev.lockstep.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.Json;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Threads;
import dev.lockstep.model.config.Setting;
import dev.lockstep.model.message.ApiClient;
import dev.lockstep.model.message.Refused;
import dev.lockstep.model.message.Routes;
import java.net.URI;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;

/** A running Lockstep, as commands call it. */
public final class Api {
  public static final Duration POLL = Duration.ofMillis(200);

  private final ApiClient client;
  private final Optional<String> token;

  public Api(URI service, Optional<String> token) {
    client = new ApiClient(service);
    this.token = token;
  }

  /** Returns the body of a good answer. */
  public String call(String method, String path, String body) {
    return good(send(method, path, body));
  }

  /** Waits until there is something at a path. */
  public String await(String path) {
    HttpResponse<String> answer = send("GET", path, "");
    for (; answer.statusCode() == 404; answer = send("GET", path, "")) {
      Threads.sleep(POLL);
    }
    return good(answer);
  }

  /** As a request's body, in which nothing is a variable. */
  public static String json(Object document) {
    return Setting.literal(Json.write(document));
  }

  private HttpResponse<String> send(String method, String path, String body) {
    return client.call(
        method, Routes.API + path, token.map(it -> "Bearer " + it), body.getBytes(UTF_8));
  }

  private static String good(HttpResponse<String> answer) {
    if (answer.statusCode() == 200) {
      return answer.body();
    }
    throw new Problem(
        answer.body().startsWith("{\"error\":")
            ? Json.read(answer.body(), Refused.class).error()
            : "the server answered with the HTTP status " + answer.statusCode());
  }
}
