package dev.lockstep.coordinator;

import dev.lockstep.messaging.http.Gate;
import dev.lockstep.model.Json;
import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Words;
import dev.lockstep.model.config.CheckSet;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.message.Refused;
import dev.lockstep.model.message.Revision;
import dev.lockstep.model.message.Routes;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads and replaces the checks in force, for report-service. */
@Path(Routes.INTERNAL_CHECKS)
public class ChecksInForce {
  private static final List<String> FLAGS = List.of(Routes.DRY_RUN, Routes.REMOVE);

  private final Coordinator coordinator;
  private final Config config;
  private final Gate gate;

  ChecksInForce(Coordinator coordinator, Config config, Gate gate) {
    this.coordinator = coordinator;
    this.config = config;
    this.gate = gate;
  }

  @GET
  public Response export(HttpServerRequest request) {
    return answer(
        request,
        () ->
            Response.ok(coordinator.withRulebook((tx, book) -> book.inForce(tx).yaml), Routes.YAML)
                .build());
  }

  @PUT
  public Response apply(HttpServerRequest request, UriInfo address, byte[] body) {
    return answer(
        request,
        () -> {
          Set<String> flags = flags(address.getQueryParameters());
          var wanted = new Checks(CheckSet.parse(body));
          return Response.ok(Json.write(apply(wanted, flags)), Routes.JSON).build();
        });
  }

  private Revision apply(Checks wanted, Set<String> flags) {
    return coordinator.withRulebook((tx, book) -> {
      CheckSet old = book.inForce(tx).set;
      // Any other has no topics, and a task for it would hold up the outbox.
      Set<String> known = new HashSet<>(new TaskQueue(tx).served());
      known.addAll(old.platforms());
      known.addAll(CoordinatorMain.platforms(config));
      for (String platform : wanted.set.platforms()) {
        if (!known.contains(platform)) {
          throw new Problem(
              "no collector serves the platform '" + platform + "'" + Names.hint(platform, known));
        }
      }
      List<Revision.Change> changes = wanted.set.changesFrom(old);
      if (flags.contains(Routes.DRY_RUN)) {
        return new Revision(changes, false);
      }
      List<String> removed =
          Stream.concat(
                  changes.stream()
                      .filter(
                          it -> it.kind() == Revision.Kind.REMOVED && it.section().equals("checks"))
                      .map(Revision.Change::name),
                  book.endings(tx, wanted).uncovered())
              .toList();
      if (!removed.isEmpty() && !flags.contains(Routes.REMOVE)) {
        throw new Problem(
            "nothing was changed, since it would end "
                + Words.count(removed.size(), "check")
                + " ("
                + Words.list(removed)
                + "); to do that, add --remove, or over REST remove=true");
      }
      book.replace(tx, wanted);
      return new Revision(changes, true);
    });
  }

  /** A misspelt dryRun must not apply. */
  private static Set<String> flags(Map<String, List<String>> parameters) {
    Set<String> set = new HashSet<>();
    parameters.forEach((name, values) -> {
      if (!FLAGS.contains(name)) {
        throw new Problem("unknown parameter '" + name + "'" + Names.hint(name, FLAGS));
      }
      if (values.equals(List.of("true"))) {
        set.add(name);
      } else if (!values.equals(List.of("false"))) {
        throw new Problem(name + " must be true or false");
      }
    });
    return set;
  }

  private Response answer(HttpServerRequest request, Supplier<Response> work) {
    try {
      return gate.refusal(request).map(why -> refuse(403, why)).orElseGet(work);
    } catch (Problem e) {
      return refuse(e.passing() ? 503 : 400, e.getMessage());
    }
  }

  private static Response refuse(int status, String why) {
    return Response.status(status).type(Routes.JSON).entity(Json.write(new Refused(why))).build();
  }
}
