package dev.lockstep.report;

import dev.lockstep.messaging.http.Gate;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.message.ApiClient;
import dev.lockstep.model.message.Routes;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.net.URI;
import java.net.http.HttpResponse;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Passes on the calls that are the coordinator's to answer. */
@Singleton
class CoordinatorLink {
  private final Gate gate;
  private final ApiClient coordinator;

  /**
   * @param beside the coordinator's address, if it runs in this process
   */
  CoordinatorLink(
      Config config,
      Gate gate,
      @ConfigProperty(name = "lockstep.coordinator") Optional<URI> beside) {
    this.gate = gate;
    coordinator =
        new ApiClient(
            beside.or(config::coordinator).orElse(Config.local(Config.DEFAULT_COORDINATOR_PORT)));
  }

  Response guarded(HttpServerRequest request, Supplier<Response> work) {
    return gate.refusal(request)
        .map(why -> Replies.refuse(Response.Status.FORBIDDEN, why))
        .orElseGet(work);
  }

  Response passOn(HttpServerRequest request, byte[] body) {
    return guarded(
        request,
        () ->
            call(
                request,
                request.path().substring(Routes.API.length())
                    + (request.query() == null ? "" : "?" + request.query()),
                body));
  }

  /** With the request's own method and token. */
  Response call(HttpServerRequest request, String path, byte[] body) {
    HttpResponse<String> answer =
        coordinator.call(
            request.method().name(),
            Routes.INTERNAL + path,
            Optional.ofNullable(request.getHeader("Authorization")),
            body);
    return Response.status(answer.statusCode())
        .type(answer.headers().firstValue("Content-Type").orElse(Routes.JSON))
        .entity(answer.body())
        .build();
  }
}
