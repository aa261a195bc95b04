package dev.lockstep.cli.doctor;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.lockstep.cli.terminal.VerdictPrinter;
import dev.lockstep.compare.plan.Planner;
import dev.lockstep.model.Both;
import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.Words;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.plan.Feature;
import dev.lockstep.model.plan.Hash;
import dev.lockstep.model.plan.Method;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.platforms.Job;
import dev.lockstep.platforms.Platform;
import dev.lockstep.platforms.probe.Probe;
import dev.lockstep.platforms.probe.Proof;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Examines platforms, then the checks between them, and prints what it finds. */
public final class Doctor implements AutoCloseable {
  private final VerdictPrinter printer;
  private final Map<String, Platform> reached = new HashMap<>();
  private Status worst = Status.GREEN;

  public Doctor(PrintWriter out) {
    printer = new VerdictPrinter(out, false, false);
  }

  public void examine(PlatformConfig config) {
    Platform platform = null;
    try {
      platform = new Platform(config, Probe.Depth.FULL);
      Job.Examination found = platform.job().examine();
      Proof proof = found.proof();
      List<String> lines = new ArrayList<>(found.facts());
      lines.add("streaming: " + Names.fold(proof.streaming().name()));
      lines.add("method: " + method(proof));
      if (!proof.tried().isEmpty()) {
        lines.add("tried: " + String.join(", ", proof.tried()));
      }
      if (proof.streaming() != Streaming.ALLOW && !proof.lacks().isEmpty()) {
        lines.add(
            "not in its SQL: " + proof.lacks().stream().map(Feature::label).collect(joining(", ")));
      }
      List<String> faults = new ArrayList<>(proof.faults());
      if (faults.isEmpty() && proof.streaming() == Streaming.FORBID && proof.hashes().isEmpty()) {
        faults.add("it cannot hash rows in SQL, and streaming is forbidden");
      }
      faults.forEach(fault -> lines.add("fault: " + fault));
      print(
          !faults.isEmpty() ? Status.RED : proof.tried().isEmpty() ? Status.YELLOW : Status.GREEN,
          config.name(),
          found.engine()
              + ": "
              + (!faults.isEmpty()
                  ? Words.count(faults.size(), "fault")
                  : proof.tried().isEmpty()
                      ? "reached, but it has no literals by which to try its types"
                      : "the known values of "
                          + Words.count(proof.tried().size(), "type")
                          + " agree with Java's"),
          lines);
      platform = reached.put(config.name(), platform);
    } catch (Problem e) {
      print(Status.ERROR, config.name(), e.getMessage(), List.of());
    } finally {
      if (platform != null) {
        platform.close();
      }
    }
  }

  /** Plans the check, and tries its columns and filter on no rows. It needs both its platforms. */
  public void examine(Check check) {
    if (!reached
        .keySet()
        .containsAll(
            List.of(check.tables().source().platform(), check.tables().target().platform()))) {
      return;
    }
    Both<Job> jobs =
        check.tables().map(table -> requireNonNull(reached.get(table.platform())).job());
    try {
      Plan plan =
          Planner.plan(
              check,
              Both.of(side ->
                  jobs.get(side)
                      .describe(check.tables().get(side).table(), check.rules().reading(side))));
      Stream.of(Side.values()).forEach(side -> jobs.get(side).tryReading(plan.scan(side, true)));
      Both<String> where =
          plan.tables().map(table -> table.pushesDown() ? "hashed in SQL" : "streamed");
      print(
          plan.gaps().stream()
              .map(gap -> gap.reason().status())
              .reduce(Status.GREEN, Status::worst),
          "check " + check.name(),
          Names.fold(plan.hash().method().name())
              + ": the source is "
              + where.source()
              + ", the target "
              + where.target(),
          Stream.concat(plan.gaps().stream().map(Plan.Gap::note), plan.remarks().stream())
              .toList());
    } catch (Problem e) {
      print(Status.ERROR, "check " + check.name(), e.getMessage(), List.of());
    }
  }

  public Status worst() {
    return worst;
  }

  @Override
  public void close() {
    reached.values().forEach(Platform::close);
  }

  /** The other side has its say too, so these are the ones that it can take. */
  private static String method(Proof proof) {
    List<String> methods =
        Stream.concat(
                proof.hashes().keySet().stream().map(Hash::method),
                Stream.of(Method.STREAMED).filter(_ -> proof.streaming() != Streaming.FORBID))
            .distinct()
            .sorted(
                proof.streaming() == Streaming.ALLOW
                    ? Comparator.naturalOrder()
                    : Comparator.reverseOrder())
            .map(method -> Names.fold(method.name()))
            .toList();
    return methods.isEmpty() ? "none" : String.join(", or ", methods);
  }

  private void print(Status status, String name, String summary, List<String> lines) {
    worst = worst.worst(status);
    printer.headline(status, name, summary);
    lines.forEach(line -> printer.line(Words.plain(line)));
  }
}
