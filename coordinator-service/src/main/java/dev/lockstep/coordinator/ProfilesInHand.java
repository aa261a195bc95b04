package dev.lockstep.coordinator;

import dev.lockstep.model.config.ProfileReader;
import dev.lockstep.model.message.Routes;
import dev.lockstep.model.message.Started;
import dev.lockstep.model.profile.ProfileSpec;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;

/** Starts profiles, for report-service. */
@Path(Routes.INTERNAL + Routes.PROFILES)
public class ProfilesInHand {
  private final Coordinator coordinator;
  private final Answers answers;

  ProfilesInHand(Coordinator coordinator, Answers answers) {
    this.coordinator = coordinator;
    this.answers = answers;
  }

  @POST
  public Response start(HttpServerRequest request, byte[] body) {
    return answers.json(
        request,
        () ->
            coordinator.request(turn -> {
              ProfileSpec spec = ProfileReader.parse(body, turn.checks.set.profiles());
              coordinator.requireKnown(turn.tx, turn.checks.set, List.of(spec.platform()));
              var started = new Started(new Launcher(turn).profile(spec, false));
              return () -> started;
            }));
  }
}
