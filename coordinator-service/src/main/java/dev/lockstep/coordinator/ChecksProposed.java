package dev.lockstep.coordinator;

import dev.lockstep.compare.onboard.Draft;
import dev.lockstep.compare.onboard.Onboarding;
import dev.lockstep.compare.onboard.Outcome;
import dev.lockstep.model.Both;
import dev.lockstep.model.config.CheckSet;
import dev.lockstep.model.config.InitRequest;
import dev.lockstep.model.config.NameRule;
import dev.lockstep.model.message.Routes;
import dev.lockstep.model.plan.Explorer;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Optional;

/**
 * Gives report-service the checks in force, with one more for each pair of tables that has none. It
 * changes nothing.
 */
@Path(Routes.INTERNAL + Routes.INIT)
public class ChecksProposed {
  private final Coordinator coordinator;
  private final Answers answers;

  ChecksProposed(Coordinator coordinator, Answers answers) {
    this.coordinator = coordinator;
    this.answers = answers;
  }

  @POST
  public Response propose(HttpServerRequest request, byte[] body) {
    return answers.text(request, Routes.YAML, () -> draft(InitRequest.parse(body)));
  }

  private String draft(InitRequest wanted) {
    Both<String> names = wanted.platforms();
    boolean onePlatform = names.source().equals(names.target());
    CheckSet inForce =
        coordinator.withRulebook((tx, book) -> {
          CheckSet set = book.inForce(tx).set;
          coordinator.requireKnown(tx, set, List.of(names.source(), names.target()));
          return set;
        });
    Both<Explorer> platforms = names.map(name -> new RemoteExplorer(coordinator, name));
    Outcome outcome =
        new Onboarding(names, platforms, onePlatform, wanted.findKeys(), wanted.count())
            .run(NameRule.parseAll(wanted.tables(), onePlatform), Optional.of(inForce));
    return Draft.write(inForce.settings(), outcome, wanted.trial());
  }
}
