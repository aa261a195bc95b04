package dev.lockstep.system.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** DuckDB in this process, with a file for each database. */
public class DuckdbServer extends Server {
  public static final DuckdbServer INSTANCE = new DuckdbServer("DuckDB");

  private Path files;

  DuckdbServer(String name) {
    super(name);
  }

  @Override
  Optional<String> obstacle() {
    return Optional.empty();
  }

  /** The folder has both names that {@link Product#alias} knows. */
  @Override
  AutoCloseable start(Path folder) throws IOException {
    files = Files.createDirectory(folder.resolve("127.0.0.1"));
    Files.createSymbolicLink(folder.resolve("localhost"), files);
    return () -> {};
  }

  @Override
  ProcessHandle process() {
    return ProcessHandle.current();
  }

  @Override
  void create(String database) {
    new Database(this, database).execute();
  }

  @Override
  String ownerUrl(String database) {
    return "jdbc:duckdb:" + files.resolve(database + ".duckdb");
  }

  @Override
  String readerUrl(String database) {
    return ownerUrl(database);
  }

  @Override
  public String type(String type) {
    return type.replaceFirst("^(time|timestamptz)\\(\\d\\)", "$1").replace("jsonb", "json");
  }

  @Override
  String literal(String type, String value) {
    return type.equals("bytea")
        ? "unhex('" + value + "')"
        : quoted(type.startsWith("timestamptz") ? value + "+00" : value);
  }
}
