package dev.lockstep.platforms;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.measure.Look;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.platforms.digest.Chunks;
import dev.lockstep.platforms.engine.Catalog;
import dev.lockstep.platforms.engine.Engine;
import dev.lockstep.platforms.engine.Session;
import dev.lockstep.platforms.engine.Sessions;
import dev.lockstep.platforms.pushdown.Probe;
import dev.lockstep.platforms.scan.Digests;
import dev.lockstep.platforms.scan.Measured;
import dev.lockstep.platforms.scan.RowSource;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;

/** Queries on one platform that serve one purpose, and are cancelled together. */
public final class Job {
  private final Engine engine;
  private final PlatformConfig config;
  private final Sessions sessions;
  private final Probe probe;
  private final LongAdder rowsRead;

  Job(Engine engine, PlatformConfig config, Sessions sessions, Probe probe, LongAdder rowsRead) {
    this.engine = engine;
    this.config = config;
    this.sessions = sessions;
    this.probe = probe;
    this.rowsRead = rowsRead;
  }

  /** The tables and views of a schema, or of the default one. */
  public List<TableName> tables(List<String> qualifier) {
    return sessions.run("list the tables", session -> list(session, qualifier));
  }

  /** Finds a table by its exact name, or else without regard to case. */
  public Description describe(String table) {
    TableName name = TableName.parse(table);
    Catalog catalog = engine.catalog();
    List<TableName> others = new ArrayList<>();
    Optional<Catalog.Table> found =
        sessions.run(
            "describe " + table,
            session -> {
              Optional<Catalog.Table> exact = catalog.describe(session, name);
              if (exact.isPresent()) {
                return exact;
              }
              others.addAll(list(session, name.qualifier()));
              Optional<TableName> similar = Names.find(name.name(), others, TableName::name);
              return similar.isPresent() ? catalog.describe(session, similar.get()) : exact;
            });
    return found
        .map(
            it ->
                new Description(
                    engine.name(),
                    it.name(),
                    it.columns(),
                    it.key(),
                    config.zone().getId(),
                    probe.abilities(sessions)))
        .orElseThrow(
            () ->
                new Problem(
                    "there is no table "
                        + table
                        + " on "
                        + config.name()
                        + Names.hint(name.name(), others.stream().map(TableName::name).toList())));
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

  /** Takes a closer look at what this or an earlier job measured. */
  public Chunks look(Digests digests, Look look) {
    return digests.look(source(digests.scan()), look);
  }

  /** Stops its queries on the server. Called from another thread. */
  public void cancel() {
    sessions.cancel();
  }

  private RowSource source(Scan scan) {
    return new RowSource(engine, sessions, config.zone(), scan, rowsRead);
  }

  private List<TableName> list(Session session, List<String> qualifier) throws SQLException {
    List<TableName> tables = engine.catalog().list(session, qualifier);
    return qualifier.isEmpty()
        ? tables
        : Names.matches(
            qualifier.get(qualifier.size() - 1),
            tables,
            table -> table.qualifier().get(table.qualifier().size() - 1));
  }
}
