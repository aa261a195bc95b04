package dev.lockstep.platforms.file;

import dev.lockstep.model.Words;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.platforms.duckdb.Duckdb;
import dev.lockstep.platforms.duckdb.DuckdbDialect;
import dev.lockstep.platforms.duckdb.DuckdbEngine;
import dev.lockstep.platforms.engine.Catalog;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.engine.Known;
import dev.lockstep.platforms.engine.Piecewise;
import dev.lockstep.platforms.engine.Session;
import dev.lockstep.platforms.repair.RepairDialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** The files at one path. DuckDB is loaded only for Parquet, or for a filter. */
public final class FileEngine extends DuckdbEngine implements Piecewise {
  private final Folder folder;
  private final FileCatalog catalog;

  public FileEngine(PlatformConfig config) {
    FileUrl url = FileUrl.of(config.login().url());
    folder = new Folder(url.path(), FileOptions.parse(url.query(), config));
    catalog = new FileCatalog(folder);
  }

  @Override
  public String name() {
    return "files";
  }

  @Override
  public Connection connect(PlatformConfig config) throws SQLException {
    return Duckdb.inMemory();
  }

  @Override
  public List<String> facts(Session session) {
    return List.of(
        "path: " + folder.root().toAbsolutePath(),
        "tables: " + Words.list(folder.list(List.of()).stream().map(TableName::name).toList()));
  }

  /** Text is read by the reference itself, so there is nothing to hold against it. */
  @Override
  public List<Known> known(PlatformConfig config) {
    return folder.holds(Format.PARQUET) ? super.known(config) : List.of();
  }

  @Override
  public Optional<RepairDialect> repairDialect() {
    return Optional.empty();
  }

  @Override
  public Catalog catalog() {
    return catalog;
  }

  @Override
  public Dialect dialect() {
    return new DuckdbDialect() {
      @Override
      public String table(TableName name) {
        return catalog.sample(name);
      }
    };
  }

  /** The rows are here already. */
  @Override
  public Optional<HashDialect> hashDialect() {
    return Optional.empty();
  }

  @Override
  public void read(Session session, Request request) throws SQLException {
    FileTable table = folder.find(TableName.parse(request.scan().table().reference()));
    new FileScan(session, request, folder.options(), table, catalog.stored(session, table)).run();
  }
}
