package dev.lockstep.cli.diff;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Both;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.Threads;
import dev.lockstep.model.Words;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.NameRule;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.config.Rules;
import dev.lockstep.model.config.Terms;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.rule.Depth;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.platforms.Job;
import dev.lockstep.platforms.Platform;
import dev.lockstep.platforms.probe.Probe;
import dev.lockstep.platforms.scan.Measured;
import dev.lockstep.platforms.scan.SmallTables;
import dev.lockstep.platforms.scan.Wanted;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One {@code diff}: finds the pairs of tables, and compares several at a time. */
public final class Diff implements AutoCloseable {
  private final Both<Platform> platforms;
  private final Rules rules;
  private final Outputs outputs;

  private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("diff"));
  private final OpenPlatforms opened;
  private final AtomicInteger done = new AtomicInteger();
  private volatile int tables = 1;

  public Diff(Both<PlatformConfig> configs, Rules rules, Outputs outputs) {
    this.outputs = outputs;
    if (outputs.any()
        && (rules.extent().depth() != Depth.ROWS || rules.extent().sample() != null)) {
      throw new Problem("--out and --repair-sql need every row compared");
    }
    outputs.spare(configs.source());
    outputs.spare(configs.target());
    platforms =
        withMaskKey(configs, rules)
            .map(config ->
                new Platform(
                    config,
                    rules.needFeatures() || configs.source().loosens() || configs.target().loosens()
                        ? Probe.Depth.RULES
                        : Probe.Depth.QUICK));
    this.rules = rules;

    opened = new OpenPlatforms(platforms.source(), platforms.target());
  }

  /** Passes on the verdicts in the order of the tables' names. */
  public void run(
      String table,
      @Nullable String targetTable,
      Consumer<Verdict> onVerdict,
      Consumer<String> onRemark) {
    if (!NameRule.isPattern(table)) {
      compare(
              List.of(comparison(table, requireNonNullElse(targetTable, table), false)),
              Runnable::run)
          .forEach(onVerdict);
      return;
    }
    if (!rules.sql().source().isEmpty() || !rules.sql().target().isEmpty()) {
      throw new Problem("a column's SQL is for one table, and not for a pattern");
    }
    if (outputs.any()) {
      throw new Problem("--out and --repair-sql are for one table, and not for a pattern");
    }
    var pattern = new TablePattern(table, targetTable, platforms);
    pattern.requireColumns(rules.handling().mask(), "mask", platforms.source().job());
    tables = pattern.sources().size();
    int atOnce =
        Math.min(
            platforms.source().config().concurrency(), platforms.target().config().concurrency());
    ExecutorService groups = Executors.newFixedThreadPool(atOnce, Threads.named("group"));
    ExecutorService singles = Executors.newFixedThreadPool(atOnce, Threads.named("table"));
    try {
      int together =
          platforms.source().job().gathers() || platforms.target().job().gathers()
              ? SmallTables.A_QUERY
              : 1;
      IntStream.iterate(0, from -> from < tables, from -> from + together)
          .mapToObj(from -> pattern.sources().subList(from, Math.min(tables, from + together)))
          .map(group ->
              CompletableFuture.supplyAsync(
                  () ->
                      compare(
                          group.stream().map(source -> comparison(pattern, source)).toList(),
                          singles),
                  groups))
          .toList()
          .forEach(verdicts -> verdicts.join().forEach(onVerdict));
    } finally {
      groups.shutdownNow();
      singles.shutdownNow();
    }
    if (!pattern.onlyOnTarget().isEmpty()) {
      onRemark.accept(
          "only on the target, and not compared: " + Words.list(pattern.onlyOnTarget()));
    }
  }

  /** One verdict for each slice of a check; with none, one for its whole tables. */
  public List<Verdict> run(Check check, List<String> slices) {
    var comparison = new Comparison(check, platforms, threads, outputs);
    comparison.prepare(Both.of(_ -> Map.of()));
    return comparison.finish(
        slices.isEmpty() ? List.of(Optional.empty()) : slices.stream().map(Optional::of).toList(),
        Both.of(_ -> Map.of()));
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
    opened.close();
    threads.shutdown();
  }

  /**
   * A group's tables share the queries that can be shared.
   *
   * @param singles does what is left for each table, so that large ones are not read in turn
   */
  private List<Verdict> compare(List<Comparison> group, Executor singles) {

    List<Comparison> open = group.stream().filter(Comparison::isOpen).toList();
    Both<Map<String, Description>> described =
        shared(
            open,
            (side, job) ->
                job.describeAll(
                    open.stream().map(it -> it.table(side)).toList(), rules.reading(side)));
    open.forEach(comparison -> comparison.prepare(described));
    Both<Map<Wanted, Measured>> small =
        shared(
            open,
            (side, job) ->
                job.measureSmall(open.stream().flatMap(it -> it.wanted(side).stream()).toList()));
    List<CompletableFuture<Verdict>> verdicts =
        group.stream()
            .map(comparison ->
                CompletableFuture.supplyAsync(
                        () -> comparison.finish(List.of(Optional.empty()), small).getFirst(),
                        singles)
                    .whenComplete((verdict, failure) -> done.incrementAndGet()))
            .toList();
    return verdicts.stream().map(CompletableFuture::join).toList();
  }

  /** If shared work fails, each table does its own, and so has its own reason. */
  private <K, V> Both<Map<K, V>> shared(
      List<Comparison> group, BiFunction<Side, Job, Map<K, V>> work) {
    Both<Map<K, V>> nothing = Both.of(side -> Map.of());
    try {
      return group.size() < 2
          ? nothing
          : Comparison.atOnce(
              threads, side -> work.apply(side, platforms.get(side).job("small tables")), _ -> {});
    } catch (CompletionException e) {
      return nothing;
    }
  }

  private Comparison comparison(TablePattern pattern, TableName source) {
    Comparison unpaired = comparison(source.text(), pattern.expected(source).text(), true);
    try {
      Optional<TableName> target = pattern.partner(source);
      if (target.isPresent()) {
        return comparison(source.text(), target.get().text(), true);
      }
      unpaired.lacksTarget();
    } catch (Problem e) {
      unpaired.fail(e);
    }
    return unpaired;
  }

  private Comparison comparison(String source, String target, boolean ofPattern) {
    Both<Check.TableRef> refs =
        Both.of(side ->
            new Check.TableRef(platforms.get(side).config().name(), side.pick(source, target)));
    return new Comparison(
        new Check(source, refs, rules, Terms.USUAL, ofPattern), platforms, threads, outputs);
  }

  /** This one process reads both sides, so a key that dies with it will do. */
  private static Both<PlatformConfig> withMaskKey(Both<PlatformConfig> configs, Rules rules) {
    if (rules.handling().mask().isEmpty()
        && !configs.source().masking().masksAny()
        && !configs.target().masking().masksAny()) {
      return configs;
    }
    String key = UUID.randomUUID().toString();
    return configs.map(config -> config.withMaskKey(key));
  }
}
