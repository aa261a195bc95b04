package dev.lockstep.report;

import static dev.lockstep.report.Replies.json;
import static dev.lockstep.report.Replies.refuse;

import dev.lockstep.model.message.Routes;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import org.hibernate.reactive.mutiny.Mutiny;

/** The verdicts over REST, as the same documents that were on the topic. */
@Path(Routes.API + Routes.VERDICTS)
public class VerdictResource {

  private final Mutiny.SessionFactory sessions;

  VerdictResource(Mutiny.SessionFactory sessions) {
    this.sessions = sessions;
  }

  /** Newest first. */
  @GET
  public Uni<Response> list(UriInfo request) {
    var query = HistoryQuery.ofVerdicts(request.getQueryParameters());
    return sessions
        .withStatelessSession(query::run)
        .map(documents -> json(Response.Status.OK, "[" + String.join(",", documents) + "]"));
  }

  @GET
  @Path("{id:[0-9a-zA-Z-]+}")
  public Uni<Response> one(String id) {
    return sessions
        .withStatelessSession(session -> session.get(VerdictRow.class, id))
        .map(row ->
            row == null
                ? refuse(Response.Status.NOT_FOUND, "there is no verdict " + id)
                : json(Response.Status.OK, row.document));
  }
}
