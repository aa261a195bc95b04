package dev.lockstep.report;

import dev.lockstep.model.Json;
import dev.lockstep.model.message.Routes;
import dev.lockstep.model.profile.Expected;
import dev.lockstep.model.profile.Profile;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.function.Function;
import org.hibernate.reactive.mutiny.Mutiny;

/** The profiles over REST, as the same documents that were on the topic. */
@Path(Routes.API + Routes.PROFILES)
public class ProfileResource {
  private static final String ID = "{id:[0-9a-zA-Z-]+}";

  private final Mutiny.SessionFactory sessions;
  private final CoordinatorLink coordinator;

  ProfileResource(Mutiny.SessionFactory sessions, CoordinatorLink coordinator) {
    this.sessions = sessions;
    this.coordinator = coordinator;
  }

  @POST
  public Response start(HttpServerRequest request, byte[] body) {
    return coordinator.passOn(request, body);
  }

  /** Newest first. */
  @GET
  public Uni<Response> list(UriInfo request) {
    var query = HistoryQuery.ofProfiles(request.getQueryParameters());
    return sessions
        .withStatelessSession(query::run)
        .map(
            documents -> Replies.json(Response.Status.OK, "[" + String.join(",", documents) + "]"));
  }

  @GET
  @Path(ID)
  public Uni<Response> one(String id) {
    return with(id, document -> Replies.json(Response.Status.OK, document));
  }

  @GET
  @Path(ID + "/expectations")
  public Uni<Response> propose(String id) {
    return with(
        id,
        document ->
            Response.ok(Expected.yaml(Json.read(document, Profile.class)), Routes.YAML).build());
  }

  private Uni<Response> with(String id, Function<String, Response> answer) {
    return sessions
        .withStatelessSession(session -> session.get(ProfileRow.class, id))
        .map(row ->
            row == null
                ? Replies.refuse(Response.Status.NOT_FOUND, "there is no profile " + id)
                : answer.apply(row.document));
  }
}
