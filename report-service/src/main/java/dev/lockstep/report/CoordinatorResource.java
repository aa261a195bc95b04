package dev.lockstep.report;

import dev.lockstep.model.message.Routes;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

/** The checks in force, the runs and the platforms, which the coordinator owns. */
@Path(Routes.API)
public class CoordinatorResource {
  private static final String PATHS =
      "{what:checks|runs|runs/[0-9a-zA-Z]+|platforms|platforms/[A-Za-z0-9_-]+/pause|platforms/[A-Za-z0-9_-]+/resume|init}";

  private final CoordinatorLink coordinator;

  CoordinatorResource(CoordinatorLink coordinator) {
    this.coordinator = coordinator;
  }

  @GET
  @Path(PATHS)
  public Response get(HttpServerRequest request) {
    return coordinator.passOn(request, new byte[0]);
  }

  @DELETE
  @Path(PATHS)
  public Response delete(HttpServerRequest request) {
    return coordinator.passOn(request, new byte[0]);
  }

  @PUT
  @Path(PATHS)
  public Response put(HttpServerRequest request, byte[] body) {
    return coordinator.passOn(request, body);
  }

  @POST
  @Path(PATHS)
  public Response post(HttpServerRequest request, byte[] body) {
    return coordinator.passOn(request, body);
  }
}
