package dev.lockstep.system.support;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Assumptions;

/** A real database server, started on first use and stopped when the tests end. */
public abstract class Server {
  public static final String PASSWORD = "s3cret-$pw";

  /** In tests, a server in Java would spend more on its optimising compiler than that saves. */
  static final String COMPILER =
      "-XX:TieredStopAtLevel=" + (Boolean.getBoolean("lockstep.timed") ? 4 : 1);

  private static final AtomicInteger DATABASES = new AtomicInteger();

  private final String name;
  private boolean started;
  private Path folder;

  Server(String name) {
    this.name = name;
  }

  /** Why it cannot run here, if it cannot. */
  abstract Optional<String> obstacle();

  abstract AutoCloseable start(Path folder) throws IOException;

  abstract ProcessHandle process() throws IOException;

  abstract void create(String database);

  abstract String ownerUrl(String database);

  abstract String readerUrl(String database);

  Connection connect(String database) throws SQLException {
    return DriverManager.getConnection(ownerUrl(database));
  }

  /** A name that may stand in double quotes, as the engine quotes it. */
  String name(String identifier) {
    return identifier;
  }

  /** What follows the columns of a new table. */
  String tableOptions(List<String> types) {
    return "";
  }

  /** The engine's type for a PostgreSQL one. */
  public String type(String type) {
    return type;
  }

  /** A value, given as PostgreSQL would read it; binary values are in hex. */
  abstract String literal(String type, String value);

  public final Database database() {
    ensureStarted();
    var database = new Database(this, "db" + DATABASES.incrementAndGet());
    create(database.name());
    return database;
  }

  /** Where it keeps its files, once it has started. */
  public final Path folder() {
    return folder;
  }

  /** The CPU that the server has used so far, with that of its children, living or not. */
  public final double cpuSeconds() {
    try {
      ProcessHandle server = process();
      String stat = Files.readString(Path.of("/proc/" + server.pid() + "/stat"));
      // User and system time, then the same of ended children, in hundredths of a second.
      return Stream.of(stat.substring(stat.lastIndexOf(')') + 2).split(" "))
                  .skip(11)
                  .limit(4)
                  .mapToLong(Long::parseLong)
                  .sum()
              / 100.0
          + server
                  .children()
                  .mapToLong(
                      child -> child.info().totalCpuDuration().orElse(Duration.ZERO).toMillis())
                  .sum()
              / 1000.0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public final String toString() {
    return name;
  }

  static Path installed(String program) {
    return Path.of(
        requireNonNullElse(
            System.getenv("LOCKSTEP_SERVERS"),
            System.getProperty("user.home") + "/.cache/lockstep/servers"),
        program);
  }

  static Optional<String> notInstalled(String program) {
    return Optional.of("it is not installed in " + installed(program))
        .filter(_ -> !Files.exists(installed(program).resolve("installed")));
  }

  static String quoted(String value) {
    return "'" + value.replace("'", "''") + "'";
  }

  private synchronized void ensureStarted() {
    try {
      Optional<String> obstacle = obstacle();
      if (obstacle.isPresent()) {
        skip("SKIPPED " + name + ": " + obstacle.get());
      }
      if (!started) {
        folder = Files.createTempDirectory("lockstep-test-");
        AutoCloseable running = start(folder);
        started = true;
        Runtime.getRuntime()
            .addShutdownHook(
                new Thread(() -> {
                  try {
                    running.close();
                  } catch (Exception e) {
                    throw new IllegalStateException(e);
                  }
                  FileUtils.deleteQuietly(folder.toFile());
                }));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void skip(String message) throws IOException {
    Files.writeString(
        Files.createDirectories(Product.ROOT.resolve("system-tests/target/skipped")).resolve(name),
        message + "\n");
    assertThat(System.getenv("CI")).as(message + "; in CI that is a failure").isNotEqualTo("true");
    Assumptions.abort(message);
  }
}
