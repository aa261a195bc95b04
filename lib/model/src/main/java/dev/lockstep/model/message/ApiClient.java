package dev.lockstep.model.message;

import dev.lockstep.model.Problem;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;

/** Calls a service's REST API. */
public final class ApiClient {
  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .connectTimeout(Duration.ofSeconds(10))
          .build();
  private final URI service;

  public ApiClient(URI service) {
    this.service = service;
  }

  /**
   * Fails only if no answer comes.
   *
   * @param path with its query
   * @param authorization the value of that header
   */
  public HttpResponse<String> call(
      String method, String path, Optional<String> authorization, byte[] body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(service.toString().replaceFirst("/$", "") + path))
            .timeout(Duration.ofMinutes(10))
            .header("Content-Type", Routes.YAML)
            .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
    authorization.ifPresent(value -> request.header("Authorization", value));
    try {
      return http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    } catch (IOException e) {
      throw new Problem(
          "cannot reach Lockstep at "
              + service.getHost()
              + (service.getPort() < 0 ? "" : ":" + service.getPort())
              + " (is it up?)",
          e.toString(),
          true);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Problem("interrupted");
    }
  }
}
