package dev.lockstep.report;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.messaging.http.Gate;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.message.ChecksClient;
import dev.lockstep.model.message.Routes;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.net.URI;
import java.net.http.HttpResponse;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** The checks in force, which the coordinator owns. */
@Path(Routes.CHECKS)
public class ChecksResource {
  private final Gate gate;
  private final ChecksClient coordinator;

  /**
   * @param beside the coordinator's address, if it runs in this process
   */
  ChecksResource(
      Config config,
      Gate gate,
      @ConfigProperty(name = "lockstep.coordinator") Optional<URI> beside) {
    this.gate = gate;
    coordinator =
        new ChecksClient(
            beside.or(config::coordinator).orElse(Config.local(Config.DEFAULT_COORDINATOR_PORT)),
            Routes.INTERNAL_CHECKS);
  }

  @GET
  public Response export(HttpServerRequest request) {
    return passOn(request, new byte[0]);
  }

  @PUT
  public Response apply(HttpServerRequest request, byte[] body) {
    return passOn(request, body);
  }

  private Response passOn(HttpServerRequest request, byte[] body) {
    Optional<String> refusal = gate.refusal(request);
    if (refusal.isPresent()) {
      return Replies.refuse(Response.Status.FORBIDDEN, refusal.get());
    }
    HttpResponse<String> answer =
        coordinator.call(
            request.method().name(),
            requireNonNullElse(request.query(), ""),
            Optional.ofNullable(request.getHeader("Authorization")),
            body);
    return Response.status(answer.statusCode())
        .type(answer.headers().firstValue("Content-Type").orElse(Routes.JSON))
        .entity(answer.body())
        .build();
  }
}
