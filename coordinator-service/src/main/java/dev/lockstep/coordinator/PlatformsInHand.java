package dev.lockstep.coordinator;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.message.Routes;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

/** Shows, pauses and resumes platforms, for report-service. */
@Path(Routes.INTERNAL + Routes.PLATFORMS)
public class PlatformsInHand {
  private final Coordinator coordinator;
  private final Answers answers;

  PlatformsInHand(Coordinator coordinator, Answers answers) {
    this.coordinator = coordinator;
    this.answers = answers;
  }

  @GET
  public Response all(HttpServerRequest request) {
    return answers.json(
        request,
        () ->
            coordinator.request(turn ->
                () ->
                    turn.platforms.all().keySet().stream()
                        .map(new Overview(turn)::platform)
                        .toList()));
  }

  /** The collector hands back each task that it is told to stop. */
  @POST
  @Path("{name}/pause")
  public Response pause(HttpServerRequest request, String name) {
    return answers.json(
        request,
        () ->
            coordinator.request(turn -> {
              turn.platforms.named(name).paused = true;
              turn.queue
                  .select("t.platform = ?1 and t.leaseUntil is not null", name)
                  .forEach(task -> turn.queue.stop(name, requireNonNull(task.slot), task.id));
              return () -> new Overview(turn).platform(name);
            }));
  }

  @POST
  @Path("{name}/resume")
  public Response resume(HttpServerRequest request, String name) {
    return answers.json(
        request,
        () ->
            coordinator.request(turn -> {
              if (turn.platforms.isPaused(name)) {
                new Deadlines(turn).renew(name);
              }
              turn.platforms.named(name).paused = false;
              return () -> new Overview(turn).platform(name);
            }));
  }
}
