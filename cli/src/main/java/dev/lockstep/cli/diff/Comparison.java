package dev.lockstep.cli.diff;

import dev.lockstep.compare.judge.Budget;
import dev.lockstep.compare.judge.Judge;
import dev.lockstep.compare.judge.Step;
import dev.lockstep.model.Both;
import dev.lockstep.model.Ids;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.verdict.Run;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.platforms.Job;
import dev.lockstep.platforms.Platform;
import dev.lockstep.platforms.digest.Chunks;
import dev.lockstep.platforms.scan.Measured;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/** One pair of tables through the steps that the services take: describe, plan, measure, judge. */
final class Comparison {
  private final Check check;
  private final Both<Job> jobs;
  private final boolean oneLogin;

  private final Executor threads;
  private final Run run;

  Comparison(Check check, Both<Platform> platforms, Executor threads) {
    this.check = check;
    jobs = platforms.map(Platform::job);
    oneLogin = platforms.source().config().login().equals(platforms.target().config().login());

    this.threads = threads;
    run =
        new Run(
            Ids.of(check.version(), Instant.now().toString()),
            check.name(),
            check.version(),
            null,
            check
                .tables()
                .map(table -> new Verdict.Origin(table.platform(), table.table(), 1, null, null)),
            List.of());
  }

  Verdict run(BiFunction<Check, Both<Description>, Plan> planner) {
    try {
      Both<Description> tables =
          atOnce(
              side ->
                  jobs.get(side)
                      .describe(check.tables().get(side).table(), check.rules().reading(side)),
              unused -> {});
      if (oneLogin && tables.source().table().equals(tables.target().table())) {
        throw new Problem(
            "the source and the target are the same table, " + tables.source().table().text());
      }
      Plan plan = planner.apply(check, tables);
      Both<Measured> measured =
          atOnce(
              side -> jobs.get(side).measure(plan.scan(side, check.rules().metrics())),
              Measured::close);
      try (Measured source = measured.source();
          Measured target = measured.target()) {
        return judge(plan, new Both<>(source, target));
      }
    } catch (RuntimeException e) {
      jobs.source().cancel();
      jobs.target().cancel();
      return failed(Problem.of(e));
    }
  }

  Verdict failed(Problem problem) {
    return run.failed(problem.failure());
  }

  Verdict lackingTarget() {
    return run.lacking("the target lacks the table " + check.tables().target().table());
  }

  private Verdict judge(Plan plan, Both<Measured> measured) {
    var judge = new Judge(run, plan, measured.map(Measured::measurement), Budget.UNLIMITED);
    Step step = judge.open();
    while (step instanceof Step.Ask ask) {
      Both<Chunks> answers =
          atOnce(
              side -> jobs.get(side).look(measured.get(side).digests(), ask.looks().get(side)),
              Chunks::close);
      try (Chunks source = answers.source();
          Chunks target = answers.target()) {
        step = judge.resume(ask.inquiry(), new Both<>(source, target));
      }
    }
    return ((Step.Decided) step).verdict();
  }

  /**
   * Does both sides' work at once. The first failure ends the wait, and the other's result is
   * discarded.
   */
  private <T> Both<T> atOnce(Function<Side, T> work, Consumer<T> discard) {
    Both<CompletableFuture<T>> futures =
        Both.of(side -> CompletableFuture.supplyAsync(() -> work.apply(side), threads));
    try {
      CompletableFuture.anyOf(futures.source(), futures.target()).join();
      return futures.map(CompletableFuture::join);
    } catch (CompletionException e) {
      var unused = futures.map(future -> future.thenAccept(discard));
      throw e;
    }
  }
}
