package dev.lockstep.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.Json;
import dev.lockstep.model.config.RerunRequest;
import dev.lockstep.model.config.RunRequest;
import dev.lockstep.model.config.Setting;
import dev.lockstep.model.message.Routes;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;

/** Repeats runs in bulk, by their latest verdicts. */
@Path(Routes.API + Routes.RERUNS)
public class RerunResource {
  private final CoordinatorLink coordinator;
  private final History history;

  RerunResource(CoordinatorLink coordinator, History history) {
    this.coordinator = coordinator;
    this.history = history;
  }

  @POST
  public Response rerun(HttpServerRequest request, byte[] body) {
    return coordinator.guarded(
        request,
        () -> {
          RerunRequest wanted = RerunRequest.parse(body);
          List<RunRequest> runs = history.standing(wanted);
          String list = Json.write(runs);
          // To the coordinator's reader, that would begin a variable.
          return wanted.dryRun() || runs.isEmpty()
              ? Replies.json(Response.Status.OK, list)
              : coordinator.call(request, Routes.RUNS, Setting.literal(list).getBytes(UTF_8));
        });
  }
}
