package dev.lockstep.report;

import dev.lockstep.model.Json;
import dev.lockstep.model.Problem;
import dev.lockstep.model.message.Refused;
import dev.lockstep.model.message.Routes;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** How the REST API answers. */
public class Replies {
  @ServerExceptionMapper
  public Response failed(Problem problem) {
    return refuse(
        problem.passing() ? Response.Status.SERVICE_UNAVAILABLE : Response.Status.BAD_REQUEST,
        problem.getMessage());
  }

  static Response refuse(Response.Status status, String message) {
    return json(status, Json.write(new Refused(message)));
  }

  static Response json(Response.Status status, String document) {
    return Response.status(status).type(Routes.JSON).entity(document).build();
  }
}
