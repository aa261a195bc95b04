package dev.lockstep.cli.diff;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lockstep.compare.judge.Budget;
import dev.lockstep.compare.judge.Judge;
import dev.lockstep.compare.judge.Mismatches;
import dev.lockstep.compare.judge.Step;
import dev.lockstep.compare.plan.Planner;
import dev.lockstep.model.Both;
import dev.lockstep.model.Ids;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.Threads;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.measure.Measurement;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.model.verdict.Run;
import dev.lockstep.model.verdict.Trigger;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.platforms.Job;
import dev.lockstep.platforms.Platform;
import dev.lockstep.platforms.digest.Chunks;
import dev.lockstep.platforms.scan.Measured;
import dev.lockstep.platforms.scan.Wanted;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One pair of tables through the steps that the services take: describe, plan, measure, judge. */
final class Comparison {
  private final Check check;
  private final Both<Job> jobs;
  private final boolean oneLogin;

  private final Executor threads;
  private final Outputs outputs;

  private @Nullable Export export;
  private @Nullable Plan plan;
  private @Nullable Function<Run, Verdict> ended;

  Comparison(Check check, Both<Platform> platforms, Executor threads, Outputs outputs) {
    this.check = check;
    this.outputs = outputs;
    jobs = platforms.map(platform -> platform.job("check=" + check.name()));
    oneLogin = platforms.source().config().login().equals(platforms.target().config().login());

    this.threads = threads;
  }

  /** Plans, with the descriptions that are at hand already. */
  void prepare(Both<Map<String, Description>> described) {

    try {
      Both<Description> tables =
          unlessKnown(
              side -> described.get(side).get(table(side)),
              side -> jobs.get(side).describe(table(side), check.rules().reading(side)),
              _ -> {});
      Both<List<String>> filters = check.rules().extent().filters();
      if (oneLogin
          && filters.source().equals(filters.target())
          && tables.source().table().equals(tables.target().table())) {
        throw new Problem(
            "the source and the target are the same table, " + tables.source().table().text());
      }
      Plan planned = Planner.plan(check, tables);
      export = outputs.any() ? new Export(outputs, planned, jobs, tables.target()) : null;
      plan = planned;
    } catch (RuntimeException e) {
      fail(e);
    }
  }

  /** What it would have measured on a side; nothing, if it has ended already. */
  Optional<Wanted> wanted(Side side) {
    return Optional.ofNullable(plan)
        .map(it -> new Wanted(it.scan(side, check.rules().metrics()), Optional.empty()));
  }

  /** Measures what is not at hand already, all slices in one scan, and judges each. */
  List<Verdict> finish(List<Optional<String>> labels, Both<Map<Wanted, Measured>> small) {
    try {
      if (ended == null) {
        return measureAndJudge(requireNonNull(plan), labels, small);
      }
    } catch (RuntimeException e) {
      fail(e);
    }
    return labels.stream().map(this::run).map(requireNonNull(ended)).toList();
  }

  private List<Verdict> measureAndJudge(
      Plan planned, List<Optional<String>> labels, Both<Map<Wanted, Measured>> small) {
    Both<Scan> scans = Both.of(side -> wanted(side).orElseThrow().scan());
    BiFunction<Side, Optional<String>, Optional<Slice>> slice =
        (side, label) -> scans.get(side).slice(label.orElse(null));
    Consumer<Map<Optional<Slice>, Measured>> discard = all -> all.values().forEach(Measured::close);
    Both<Map<Optional<Slice>, Measured>> measured =
        unlessKnown(
            side ->
                wanted(side)
                    .map(small.get(side)::get)
                    .map(it -> Map.of(Optional.<Slice>empty(), it))
                    .orElse(null),
            side ->
                jobs.get(side)
                    .measureEach(
                        scans.get(side),
                        labels.stream()
                            .map(label -> slice.apply(side, label))
                            .collect(Collectors.toSet())),
            discard);
    try (Export files = export) {
      List<Verdict> verdicts =
          labels.stream()
              .map(label ->
                  judge(
                      planned,
                      label,
                      Both.of(side ->
                          requireNonNull(measured.get(side).get(slice.apply(side, label))))))
              .toList();
      if (files != null) {
        files.write(verdicts.getFirst(), threads);
      }
      return verdicts.stream()
          .map(it -> it.costing(jobs.map(job -> job.cost().share(labels.size()))))
          .toList();
    } finally {
      discard.accept(measured.source());
      discard.accept(measured.target());
    }
  }

  private Run run(Optional<String> label) {
    return new Run(
        Ids.of(check.version(), label.orElse(""), Instant.now().toString()),
        check.name(),
        check.version(),
        false,
        Trigger.REQUEST,
        check.rules().extent().full(),
        label.orElse(null),
        check.tables().map(table -> new Verdict.Origin(table.platform(), table.table(), 1, null)),
        List.of());
  }

  String table(Side side) {
    return check.tables().get(side).table();
  }

  boolean isOpen() {
    return ended == null;
  }

  void fail(RuntimeException failure) {
    jobs.source().cancel();
    jobs.target().cancel();
    ended = run -> run.failed(Problem.of(failure).failure());
  }

  void lacksTarget() {
    ended = run -> run.lacking("the target lacks the table " + table(Side.TARGET));
  }

  private Verdict judge(Plan plan, Optional<String> label, Both<Measured> measured) {
    Both<Measurement> complete =
        atOnce(
            plan.coverage().rulings().isEmpty() ? Runnable::run : threads,
            side ->
                jobs.get(side)
                    .withQueries(
                        measured.get(side).digests().scan(),
                        label.orElse(null),
                        measured.get(side).measurement()),
            _ -> {});
    var judge =
        new Judge(
            run(label),
            plan,
            complete,
            Budget.UNLIMITED,
            requireNonNullElse(export, Mismatches.UNHEARD));
    Step step = judge.open();
    while (step instanceof Step.Ask ask) {
      Threads.sleep(ask.looks().source().delay());
      Both<Chunks> answers =
          atOnce(
              threads,
              side -> jobs.get(side).look(measured.get(side).digests(), ask.looks().get(side)),
              Chunks::close);
      try (Chunks source = answers.source();
          Chunks target = answers.target()) {
        step = judge.resume(ask.inquiry(), new Both<>(source, target));
      }
    }
    return ((Step.Decided) step).verdict();
  }

  private <T> Both<T> unlessKnown(
      Function<Side, @Nullable T> known, Function<Side, T> work, Consumer<T> discard) {
    Both<Optional<T>> found = Both.of(side -> Optional.ofNullable(known.apply(side)));
    return atOnce(
        found.source().isPresent() && found.target().isPresent() ? Runnable::run : threads,
        side -> found.get(side).orElseGet(() -> work.apply(side)),
        discard);
  }

  /**
   * Does both sides' work at once. The first failure ends the wait, and the other's result is
   * discarded.
   */
  static <T> Both<T> atOnce(Executor threads, Function<Side, T> work, Consumer<T> discard) {
    Both<CompletableFuture<T>> futures =
        Both.of(side -> CompletableFuture.supplyAsync(() -> work.apply(side), threads));
    try {
      CompletableFuture.anyOf(futures.source(), futures.target()).join();
      return futures.map(CompletableFuture::join);
    } catch (CompletionException e) {
      var _ = futures.map(future -> future.thenAccept(discard));
      throw e;
    }
  }
}
