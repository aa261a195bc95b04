package dev.lockstep.coordinator;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Words;
import dev.lockstep.model.config.CheckSet;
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
import java.util.stream.Stream;

/** Reads and replaces the checks in force, for report-service. */
@Path(Routes.INTERNAL + Routes.CHECKS)
public class ChecksInForce {
  private static final List<String> FLAGS = List.of(Routes.DRY_RUN, Routes.REMOVE);

  private final Coordinator coordinator;

  private final Answers answers;

  ChecksInForce(Coordinator coordinator, Answers answers) {
    this.coordinator = coordinator;

    this.answers = answers;
  }

  @GET
  public Response export(HttpServerRequest request) {
    return answers.text(
        request, Routes.YAML, () -> coordinator.withRulebook((tx, book) -> book.inForce(tx).yaml));
  }

  @PUT
  public Response apply(HttpServerRequest request, UriInfo address, byte[] body) {
    return answers.json(
        request,
        () -> {
          Set<String> flags = flags(address.getQueryParameters());
          return apply(new Checks(CheckSet.parse(body)), flags);
        });
  }

  private Revision apply(Checks wanted, Set<String> flags) {
    return coordinator.withRulebook((tx, book) -> {
      CheckSet old = book.inForce(tx).set;
      coordinator.requireKnown(tx, old, wanted.set.platforms());
      List<Revision.Change> changes = wanted.set.changesFrom(old);
      if (flags.contains(Routes.DRY_RUN)) {
        return new Revision(changes, false);
      }
      Endings endings = book.endings(tx, wanted);
      List<String> removed =
          Stream.concat(
                  changes.stream()
                      .filter(
                          it -> it.kind() == Revision.Kind.REMOVED && it.section().equals("checks"))
                      .map(Revision.Change::name),
                  endings.uncovered())
              .toList();
      if (!removed.isEmpty() && !flags.contains(Routes.REMOVE)) {
        throw new Problem(
            "nothing was changed, since it would end "
                + Words.count(removed.size(), "check")
                + " ("
                + Words.list(removed)
                + "); to do that, add --remove, or over REST remove=true");
      }
      book.replace(tx, endings);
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
}
