package dev.lockstep.cli.diff;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.compare.plan.Planner;
import dev.lockstep.model.Both;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Threads;
import dev.lockstep.model.Words;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.config.Rules;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.platforms.Platform;
import dev.lockstep.platforms.probe.Probe;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One {@code diff}: finds the pairs of tables, and compares several at a time. */
public final class Diff implements AutoCloseable {
  private final Both<Platform> platforms;
  private final Rules rules;

  private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("diff"));
  private final Thread onInterrupt = new Thread(this::stop);
  private final AtomicInteger done = new AtomicInteger();
  private volatile int tables = 1;

  public Diff(Both<PlatformConfig> configs, Rules rules) {
    platforms =
        configs.map(
            config ->
                new Platform(
                    config,
                    rules.needFeatures() || configs.source().loosens() || configs.target().loosens()
                        ? Probe.Depth.FULL
                        : Probe.Depth.QUICK));
    this.rules = rules;

    Runtime.getRuntime().addShutdownHook(onInterrupt);
  }

  /** Passes on the verdicts in the order of the tables' names. */
  public void run(
      String table,
      @Nullable String targetTable,
      Consumer<Verdict> onVerdict,
      Consumer<String> onRemark) {
    if (!TablePattern.isPattern(table)) {
      onVerdict.accept(
          comparison(table, requireNonNullElse(targetTable, table)).run(Planner::plan));
      return;
    }
    if (!rules.sql().source().isEmpty() || !rules.sql().target().isEmpty()) {
      throw new Problem("a column's SQL is for one table, and not for a pattern");
    }
    var pattern = new TablePattern(table, targetTable, platforms);
    tables = pattern.sources().size();
    ExecutorService few =
        Executors.newFixedThreadPool(
            Math.min(
                platforms.source().config().concurrency(),
                platforms.target().config().concurrency()),
            Threads.named("table"));
    try {
      pattern.sources().stream()
          .map(source -> CompletableFuture.supplyAsync(() -> compare(pattern, source), few))
          .toList()
          .forEach(verdict -> onVerdict.accept(verdict.join()));
    } finally {
      few.shutdownNow();
    }
    if (!pattern.onlyOnTarget().isEmpty()) {
      onRemark.accept(
          "only on the target, and not compared: " + Words.list(pattern.onlyOnTarget()));
    }
  }

  /** How far it has come, in words. */
  public String status() {
    return (tables > 1 ? done.get() + " of " + tables + " tables, " : "")
        + "rows read: "
        + Words.number(platforms.source().rowsRead())
        + " from the source, "
        + Words.number(platforms.target().rowsRead())
        + " from the target";
  }

  @Override
  public void close() {
    stop();
    Runtime.getRuntime().removeShutdownHook(onInterrupt);
  }

  private Verdict compare(TablePattern pattern, TableName source) {
    try {
      return pattern
          .partner(source)
          .map(target -> comparison(source.text(), target.text()).run(Planner::planLoosely))
          .orElseGet(
              () -> comparison(source.text(), pattern.expected(source).text()).lackingTarget());
    } catch (Problem e) {
      return comparison(source.text(), pattern.expected(source).text()).failed(e);
    } finally {
      done.incrementAndGet();
    }
  }

  private Comparison comparison(String source, String target) {
    Both<Check.TableRef> refs =
        Both.of(
            side ->
                new Check.TableRef(platforms.get(side).config().name(), side.pick(source, target)));
    return new Comparison(
        new Check(source, refs, rules, Check.DEFAULT_DEADLINE, Check.DEFAULT_TIMEOUT, 0),
        platforms,
        threads);
  }

  /** Also cancels the queries on the servers. */
  private void stop() {
    platforms.source().close();
    platforms.target().close();
    threads.shutdown();
  }
}
