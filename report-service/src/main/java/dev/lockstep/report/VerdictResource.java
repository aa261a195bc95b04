package dev.lockstep.report;

import dev.lockstep.model.Json;
import dev.lockstep.model.Problem;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import org.hibernate.reactive.mutiny.Mutiny;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** The verdicts over REST, as the same documents that were on the topic. */
@Path("/api/verdicts")
public class VerdictResource {
  private record Refusal(String error) {}

  private final Mutiny.SessionFactory sessions;

  VerdictResource(Mutiny.SessionFactory sessions) {
    this.sessions = sessions;
  }

  /** Newest first. */
  @GET
  public Uni<Response> list(UriInfo request) {
    var query = new VerdictQuery(request.getQueryParameters());
    return sessions
        .withStatelessSession(query::run)
        .map(documents -> json(Response.Status.OK, "[" + String.join(",", documents) + "]"));
  }

  @GET
  @Path("{id:[0-9a-zA-Z-]+}")
  public Uni<Response> one(String id) {
    return sessions
        .withStatelessSession(session -> session.get(VerdictRow.class, id))
        .map(
            row ->
                row == null
                    ? refuse(Response.Status.NOT_FOUND, "there is no verdict " + id)
                    : json(Response.Status.OK, row.document));
  }

  @ServerExceptionMapper
  public Response wrongCall(Problem problem) {
    return refuse(Response.Status.BAD_REQUEST, problem.getMessage());
  }

  private static Response refuse(Response.Status status, String message) {
    return json(status, Json.write(new Refusal(message)));
  }

  private static Response json(Response.Status status, String document) {
    return Response.status(status).type("application/json;charset=UTF-8").entity(document).build();
  }
}
