package dev.lockstep.platforms.hive;

import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.Known;
import dev.lockstep.platforms.engine.Session;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Spark's Thrift Server, which speaks Hive's protocol and nearly its SQL. */
final class SparkEngine extends HiveEngine {
  SparkEngine(boolean tested, String database) {
    super(tested, database);
  }

  @Override
  public String name() {
    return "spark";
  }

  /**
   * Outside ANSI mode, sums wrap round and decimals print with exponents. No file may be passed
   * over.
   */
  @Override
  List<String> settings() {
    return List.of(
        "spark.sql.session.timeZone=UTC",
        "spark.sql.ansi.enabled=true",
        "spark.sql.parser.escapedStringLiterals=false",
        "spark.sql.legacy.javaCharsets=true",
        "spark.sql.files.ignoreCorruptFiles=false",
        "spark.sql.files.ignoreMissingFiles=false");
  }

  @Override
  Stream<Known> knownTimes(Dialect dialect) {
    return Stream.of(
        Known.cast(dialect, "timestamp_ntz", Family.TIMESTAMP, Known.MICROSECONDS),
        instants("timestamp"));
  }

  /**
   * A session keeps a table's list of files, and would miss those that another application has
   * added.
   */
  @Override
  public void refresh(Session session, TableName table) throws SQLException {
    session.execute("refresh table " + dialect().table(table));
  }

  @Override
  String user() {
    return "current_user()";
  }

  @Override
  public HiveCatalog catalog() {
    return new HiveCatalog(dialect(), true, database);
  }

  @Override
  public Dialect dialect() {
    return new SparkDialect();
  }

  @Override
  public Optional<HashDialect> hashDialect() {
    return Optional.of(new SparkHashDialect());
  }
}
