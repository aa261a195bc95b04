package dev.lockstep.system.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** SQLite databases, each a file, through the jar in the drivers' folder. */
public final class SqliteFiles extends Server {
  public static final SqliteFiles INSTANCE = new SqliteFiles();

  private Path files;

  private SqliteFiles() {
    super("SQLite");
  }

  @Override
  Optional<String> obstacle() {
    return DroppedDrivers.obstacle("sqlite-jdbc.jar");
  }

  /** The folder has both the names that {@link Product#alias} knows. */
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
    new Database(this, database).execute("pragma user_version = 1");
  }

  @Override
  String ownerUrl(String database) {
    return DroppedDrivers.PREFIX + readerUrl(database) + "?synchronous=off";
  }

  @Override
  String readerUrl(String database) {
    return "jdbc:sqlite:" + files.resolve(database);
  }

  @Override
  String literal(String type, String value) {
    return type.equals("bytea")
        ? "x'" + value + "'"
        : type.equals("boolean") ? value : quoted(value);
  }
}
