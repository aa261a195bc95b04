package dev.lockstep.platforms;

import dev.lockstep.model.Side;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.measure.Cost;
import dev.lockstep.model.measure.Look;
import dev.lockstep.model.measure.Measurement;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Explorer;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.plan.Reading;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.model.plan.Survey;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.profile.Profile;
import dev.lockstep.model.profile.ProfileSpec;
import dev.lockstep.model.rule.Tallied;
import dev.lockstep.model.rule.Tally;
import dev.lockstep.platforms.digest.Chunks;
import dev.lockstep.platforms.engine.Engine;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.Sessions;
import dev.lockstep.platforms.probe.Probe;
import dev.lockstep.platforms.probe.Proof;
import dev.lockstep.platforms.repair.RepairScript;
import dev.lockstep.platforms.scan.DifferingRows;
import dev.lockstep.platforms.scan.Digests;
import dev.lockstep.platforms.scan.Mask;
import dev.lockstep.platforms.scan.Measured;
import dev.lockstep.platforms.scan.RowSource;
import dev.lockstep.platforms.scan.SmallTables;
import dev.lockstep.platforms.scan.Wanted;
import dev.lockstep.platforms.tally.Profiler;
import dev.lockstep.platforms.tally.Tallier;
import dev.lockstep.platforms.tally.UserQuery;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Queries on one platform that serve one purpose, and are cancelled together. */
public final class Job {
  private final PlatformConfig config;
  private final Sessions sessions;
  private final Describer describer;
  private final SmallTables small;

  Job(PlatformConfig config, Sessions sessions, Probe probe, SmallTables small) {
    this.small = small;
    this.config = config;
    this.sessions = sessions;

    describer = new Describer(config, sessions, probe);
  }

  /** The tables and views of a schema, or of the default one. */
  public List<TableName> tables(List<String> qualifier) {
    return describer.tables(qualifier);
  }

  /** Finds a table by its exact name, or else without regard to case. */
  public Description describe(String table, Reading reading) {
    return describer.describe(table, reading);
  }

  /**
   * Those of one schema's tables that the catalog can describe in one query, by their names as
   * given.
   */
  public Map<String, Description> describeAll(List<String> tables, Reading reading) {
    return describer.describeAll(tables, reading);
  }

  /** For {@code init}. */
  public Explorer explorer() {
    return new JobExplorer(this, config.concurrency());
  }

  Survey survey(List<String> schema) {
    return sessions.run(
        "read the catalog's statistics", new Surveyor(sessions.engine(), schema)::read);
  }

  /** A scan's table as it is now. */
  public Description describe(Scan scan) {
    return describe(scan.table().reference(), scan.table().reading());
  }

  /** What the doctor finds on a platform. */
  public record Examination(String engine, List<String> facts, Proof proof) {}

  public Examination examine() {
    Engine engine = sessions.engine();
    return new Examination(
        engine.name(),
        sessions.run("read the version", engine::facts),
        describer.probe().proof(sessions));
  }

  /** Fails as the scan would for want of a right, or for a faulty filter, but reads no row. */
  public void tryReading(Scan scan) {
    source(scan).readNothing();
  }

  /** Measures the whole table. */
  public Measured measure(Scan scan) {
    return scan(scan, List.of()).getFirst();
  }

  /**
   * Measures distinct slices, in one scan; two, if some are days and others are single timestamps.
   * A row can be in several that are within bounds, so each of those has its own.
   */
  public Map<Slice, Measured> measure(Scan scan, List<Slice> slices) {
    Map<Slice, Measured> measured = new LinkedHashMap<>();
    for (List<Slice> sort :
        slices.stream()
            .collect(
                Collectors.groupingBy(
                    slice -> slice instanceof Slice.Within ? slice : slice.getClass()))
            .values()) {
      Iterator<Measured> each = scan(scan, sort).iterator();
      sort.forEach(slice -> measured.put(slice, each.next()));
    }
    return measured;
  }

  /** Likewise, where the empty slice is the whole table. */
  public Map<Optional<Slice>, Measured> measureEach(Scan scan, Set<Optional<Slice>> slices) {
    Map<Optional<Slice>, Measured> measured = new LinkedHashMap<>();
    measure(scan, slices.stream().flatMap(Optional::stream).toList())
        .forEach((slice, result) -> measured.put(Optional.of(slice), result));
    if (slices.contains(Optional.empty())) {
      measured.put(Optional.empty(), measure(scan));
    }
    return measured;
  }

  /** Completes a measurement with what the rules' own queries give for its slice. */
  public Measurement withQueries(Scan scan, @Nullable String label, Measurement measured) {
    List<Tally> tallies = scan.table().tallies();
    return measured.with(
        IntStream.range(0, tallies.size())
            .mapToObj(i ->
                tallies.get(i).work() instanceof Tally.Query query
                    ? UserQuery.run(source(scan), query, label)
                    : measured.tallied().get(i))
            .toList());
  }

  public Profile profile(String id, ProfileSpec spec) {
    Description table = describe(spec.table(), Reading.PLAIN);
    spec.expect().conditions().values().forEach(sql -> Mask.checkSql(config, sql));
    Scan scan =
        Scan.plain(
                Plan.Table.whole(table.table().text(), table.abilities().streaming(), false, false),
                List.of())
            .reading(List.of(), Stream.ofNullable(spec.where()).toList(), false);
    return new Profiler(spec, table, source(scan)).profile(id, this::cost);
  }

  /** So far. */
  public Cost cost() {
    return sessions.meter().cost();
  }

  /** Limits the connections that a scan may take beside its first. */
  public Job withSpare(int connections) {
    sessions.allowSpare(connections);
    return this;
  }

  /** Whether the platform's small tables are better described and measured many at a time. */
  public boolean gathers() {
    return sessions.presumedEngine().hashDialect().filter(HashDialect::sharesQueries).isPresent();
  }

  /** Whether {@link #measureSmall} may take a scan. */
  public boolean gathers(Scan scan) {
    return small.suits(scan) && gathers();
  }

  /** Measures those that prove small, of up to {@link SmallTables#A_QUERY} tables, in one query. */
  public Map<Wanted, Measured> measureSmall(List<Wanted> wanted) {
    List<Wanted> suited = wanted.stream().filter(it -> gathers(it.scan())).distinct().toList();
    return suited.size() < 2 ? Map.of() : small.measure(suited, this::source);
  }

  /** Takes a closer look at what this or an earlier job measured. */
  public Chunks look(Digests digests, Look look) {
    return digests.look(source(digests.scan()), look);
  }

  /** Scans a whole table for its side of the differing rows. */
  public void read(DifferingRows rows, Side side, Scan scan) {
    rows.read(side, source(scan));
  }

  /** For a plan whose target is this table, on this platform. */
  public RepairScript repair(Plan plan, Description table) {
    return new RepairScript(sessions, plan, table);
  }

  /** Stops its queries on the server. Called from another thread. */
  public void cancel() {
    sessions.cancel();
  }

  private List<Measured> scan(Scan scan, List<Slice> slices) {
    RowSource source = source(scan);
    if (scan.table().tallies().isEmpty()) {
      return Measured.scan(source, slices);
    }
    List<Measured> measured = List.of();
    try (var tallier =
        new Tallier(
            source, slices, scan.table().tallies(), table -> describe(table, Reading.PLAIN))) {
      measured =
          !scan.comparesRows()
              ? Collections.nCopies(Math.max(1, slices.size()), Measured.nothing(scan))
              : scan.table().pushesDown() || scan.table().sample() != null
                  ? Measured.scan(source, slices)
                  : Measured.stream(source, slices, tallier.rider());
      Iterator<List<Tallied>> tallied = tallier.finish().iterator();
      return measured.stream().map(slice -> slice.with(tallied.next())).toList();
    } catch (RuntimeException | Error e) {
      measured.forEach(Measured::close);
      throw e;
    }
  }

  private RowSource source(Scan scan) {
    return new RowSource(
        sessions,
        config.zone(),
        Mask.of(config, scan),
        sessions.engine().dialect().table(TableName.parse(scan.table().reference())));
  }
}
