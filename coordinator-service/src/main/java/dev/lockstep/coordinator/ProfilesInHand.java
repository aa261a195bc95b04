package dev.lockstep.coordinator;
import io.vertx.core.http.HttpServerRequest;
import dev.lockstep.model.config.ProfileReader;
import dev.lockstep.model.message.Routes;
import jakarta.ws.rs.POST;
import dev.lockstep.model.profile.ProfileSpec;
import dev.lockstep.model.message.Started;
import jakarta.ws.rs.core.Response;

import jakarta.ws.rs.Path;

/** Starts profiles, for report-service. */
@Path(Routes.INTERNAL + Routes.PROFILES)
public class ProfilesInHand {
  private final Coordinator coordinator;
  private final Answers answers;

  ProfilesInHand(Coordinator coordinator, Answers answers) { this.coordinator = coordinator; this.answers = answers; }

  @POST public Response start(HttpServerRequest request, byte[] body) {
    return answers.json(request, () -> coordinator.request(turn -> {
      ProfileSpec spec = ProfileReader.parse(body, turn.checks.set.profiles());
      turn.platforms.named(spec.platform());
      var started = new Started(new Launcher(turn).profile(spec, false));
      return () -> started;
    }));
  }
}
