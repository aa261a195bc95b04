package dev.lockstep.platforms;

import dev.lockstep.model.Side;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.measure.Look;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.plan.Reading;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.model.plan.Survey;
import dev.lockstep.model.plan.TableName;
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
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;

/** Queries on one platform that serve one purpose, and are cancelled together. */
public final class Job {
  private final PlatformConfig config;
  private final Sessions sessions;
  private final Describer describer;
  private final SmallTables small;
  private final LongAdder rowsRead;

  Job(
      PlatformConfig config,
      Sessions sessions,
      Probe probe,
      SmallTables small,
      LongAdder rowsRead) {
    this.small = small;
    this.config = config;
    this.sessions = sessions;
    this.rowsRead = rowsRead;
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

  /** The schema is the qualifier of a table's full name. */
  public Survey survey(List<String> schema) {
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
    return Measured.scan(source(scan), List.of()).get(0);
  }

  /**
   * Measures distinct slices, in one scan; two, if some are days and others are single timestamps.
   */
  public Map<Slice, Measured> measure(Scan scan, List<Slice> slices) {
    Map<Slice, Measured> measured = new LinkedHashMap<>();
    for (List<Slice> sort :
        slices.stream().collect(Collectors.groupingBy(Slice::getClass)).values()) {
      Iterator<Measured> each = Measured.scan(source(scan), sort).iterator();
      sort.forEach(slice -> measured.put(slice, each.next()));
    }
    return measured;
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

  private RowSource source(Scan scan) {
    return new RowSource(
        sessions,
        config.zone(),
        Mask.of(config, scan),
        sessions.engine().dialect().table(TableName.parse(scan.table().reference())),
        rowsRead);
  }
}
