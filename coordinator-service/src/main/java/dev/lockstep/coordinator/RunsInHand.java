package dev.lockstep.coordinator;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.Failure;
import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.RunRequest;
import dev.lockstep.model.config.SliceRule;
import dev.lockstep.model.message.Activity;
import dev.lockstep.model.message.Lane;
import dev.lockstep.model.message.Routes;
import dev.lockstep.model.verdict.Trigger;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts, shows and cancels runs, for report-service. */
@Path(Routes.INTERNAL + Routes.RUNS)
public class RunsInHand {
  private final Coordinator coordinator;
  private final Answers answers;

  RunsInHand(Coordinator coordinator, Answers answers) {
    this.coordinator = coordinator;
    this.answers = answers;
  }

  /** Those that have no verdict yet. */
  @GET
  public Response open(HttpServerRequest request) {
    return answers.json(
        request,
        () ->
            coordinator.request(turn ->
                () ->
                    new Overview(turn)
                        .of(
                            turn.selectLanes(
                                "l.dueAt is not null order by l.dueAt limit "
                                    + Overview.MOST_LISTED))));
  }

  @POST
  public Response start(HttpServerRequest request, byte[] body) {
    return answers.json(
        request,
        () -> {
          List<RunRequest> wanted = RunRequest.parse(body);
          return coordinator.request(turn -> start(turn, wanted));
        });
  }

  @GET
  @Path("{id}")
  public Response one(HttpServerRequest request, String id) {
    return answers.json(request, () -> coordinator.request(turn -> shown(turn, lane(turn, id))));
  }

  @DELETE
  @Path("{id}")
  public Response cancel(HttpServerRequest request, String id) {
    return answers.json(
        request,
        () ->
            coordinator.request(turn -> {
              LaneState lane = lane(turn, id);
              turn.checks
                  .named(lane.lane.check())
                  .filter(_ -> lane.dueAt != null)
                  .ifPresent(check ->
                      turn.abandon(check, lane, new Failure("the run was cancelled", null)));
              return shown(turn, lane);
            }));
  }

  /** One that is refused does not hold up the others. */
  private static Supplier<List<Activity>> start(Turn turn, List<RunRequest> wanted) {
    var launcher = new Launcher(turn);
    turn.preloadChecks(wanted.stream().map(RunRequest::check));
    Map<Lane, Check> lanes = new LinkedHashMap<>();
    List<Activity> refused = new ArrayList<>();
    for (RunRequest each : wanted) {
      Optional<Check> check = turn.checks.named(each.check());
      Optional<SliceRule> rule = check.map(it -> it.rules().slice());
      List<String> labels =
          each.slices().stream()
              .map(slice -> rule.map(it -> it.label(slice)).orElse(slice))
              .toList();
      for (String slice :
          labels.isEmpty() ? Collections.<@Nullable String>singletonList(null) : labels) {
        Optional<String> obstacle =
            check.isEmpty()
                ? Optional.of(
                    "there is no check '"
                        + each.check()
                        + "'"
                        + (wanted.size() > 1
                            ? ""
                            : Names.hint(
                                each.check(),
                                turn.checks.set.checks().stream().map(Check::name).toList())))
                : launcher.obstacle(check.get(), slice);
        obstacle.ifPresentOrElse(
            why -> refused.add(Activity.refused(each.check(), slice, why)),
            () ->
                lanes.put(
                    Launcher.lane(check.orElseThrow(), slice, each.full()), check.orElseThrow()));
      }
    }
    if (lanes.isEmpty()) {
      throw new Problem(requireNonNull(refused.getFirst().refusal()));
    }
    turn.preloadLanes(lanes.keySet().stream());
    List<LaneState> started =
        lanes.entrySet().stream()
            .map(it -> launcher.start(it.getValue(), it.getKey(), Trigger.REQUEST))
            .toList();
    return () -> Stream.concat(new Overview(turn).of(started).stream(), refused.stream()).toList();
  }

  private static Supplier<Activity> shown(Turn turn, LaneState lane) {
    return () -> new Overview(turn).of(List.of(lane)).getFirst();
  }

  private static LaneState lane(Turn turn, String id) {
    return Stream.of(id)
        .filter(it -> it.matches("\\w+"))
        .flatMap(it -> turn.selectLanes("l.id = ?1", it).stream())
        .findFirst()
        .orElseThrow(() -> new Problem("there is no run " + id));
  }
}
