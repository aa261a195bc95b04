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
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.verdict.Run;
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
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One pair of tables through the steps that the services take: describe, plan, measure, judge. */
final class Comparison {
  private final Check check;
  private final Both<Job> jobs;
  private final boolean oneLogin;

  private final Executor threads;
  private final Outputs outputs;
  private final Run run;
  private @Nullable Export export;
  private @Nullable Plan plan;
  private @Nullable Verdict ended;

  Comparison(Check check, Both<Platform> platforms, Executor threads, Outputs outputs) {
    this.check = check;
    this.outputs = outputs;
    jobs = platforms.map(Platform::job);
    oneLogin = platforms.source().config().login().equals(platforms.target().config().login());

    this.threads = threads;
    run =
        new Run(
            Ids.of(check.version(), Instant.now().toString()),
            check.name(),
            check.version(),
            false,
            null,
            check
                .tables()
                .map(table -> new Verdict.Origin(table.platform(), table.table(), 1, null, null)),
            List.of());
  }

  /** Plans, with the descriptions that are at hand already. */
  void prepare(Both<Map<String, Description>> described) {

    try {
      Both<Description> tables =
          unlessKnown(
              side -> described.get(side).get(table(side)),
              side -> jobs.get(side).describe(table(side), check.rules().reading(side)),
              _ -> {});
      if (oneLogin && tables.source().table().equals(tables.target().table())) {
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

  /** Measures what is not at hand already, and judges. */
  Verdict finish(Both<Map<Wanted, Measured>> small) {
    if (ended != null) {
      return ended;
    }
    try {
      Both<Wanted> wanted = Both.of(side -> wanted(side).orElseThrow());
      Both<Measured> measured =
          unlessKnown(
              side -> small.get(side).get(wanted.get(side)),
              side -> jobs.get(side).measure(wanted.get(side).scan()),
              Measured::close);
      try (Measured source = measured.source();
          Measured target = measured.target();
          Export files = export) {
        Verdict verdict = judge(requireNonNull(plan), new Both<>(source, target));
        if (files != null) {
          files.write(verdict, threads);
        }
        return verdict;
      }
    } catch (RuntimeException e) {
      return fail(e);
    }
  }

  String table(Side side) {
    return check.tables().get(side).table();
  }

  boolean isOpen() {
    return ended == null;
  }

  Verdict fail(RuntimeException failure) {
    jobs.source().cancel();
    jobs.target().cancel();
    ended = run.failed(Problem.of(failure).failure());
    return ended;
  }

  void lacksTarget() {
    ended = run.lacking("the target lacks the table " + table(Side.TARGET));
  }

  private Verdict judge(Plan plan, Both<Measured> measured) {
    var judge =
        new Judge(
            run,
            plan,
            measured.map(Measured::measurement),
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
