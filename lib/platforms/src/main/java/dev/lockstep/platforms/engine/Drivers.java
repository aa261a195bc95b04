package dev.lockstep.platforms.engine;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Problem;
import dev.lockstep.model.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The JDBC drivers that clash with other libraries, or that users must bring. Each jar in the
 * drivers' folder, and each folder of jars there, has a class loader that sees only the JDK.
 */
public final class Drivers {
  private static final Path FOLDER =
      Path.of(requireNonNullElse(System.getenv("LOCKSTEP_DRIVERS"), "drivers")).toAbsolutePath();
  private static final Map<Path, ClassLoader> LOADERS = new ConcurrentHashMap<>();

  private Drivers() {}

  /**
   * Connects through the driver that has this class.
   *
   * @param artifact where to get it, as in "the jar of group:name from Maven Central"
   */
  public static Connection connect(
      String driver, String artifact, String url, Properties properties) throws SQLException {
    String resource = driver.replace('.', '/') + ".class";
    ClassLoader loader =
        loaders()
            .filter(it -> it.getResource(resource) != null)
            .findFirst()
            .orElseThrow(() -> missing("the driver " + driver + " is missing", artifact));
    try {
      return connect(
          Class.forName(driver, true, loader)
              .asSubclass(Driver.class)
              .getConstructor()
              .newInstance(),
          url,
          properties);
    } catch (ReflectiveOperationException | LinkageError e) {
      throw new Problem("the driver " + driver + " in " + FOLDER + " does not load", e.toString());
    }
  }

  /** Connects through whichever driver takes the URL. */
  public static Connection connect(String artifact, String url, Properties properties)
      throws SQLException {
    List<String> broken = new ArrayList<>();
    for (ClassLoader loader : loaders().toList()) {
      try {
        for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
          if (driver.acceptsURL(url)) {
            return connect(driver, url, properties);
          }
        }
      } catch (ServiceConfigurationError | LinkageError e) {
        broken.add(loader.getName());
      }
    }
    throw missing(
        "no driver takes "
            + url.replaceFirst("(?s)(jdbc:\\w*:?).*", "$1")
            + " URLs"
            + (broken.isEmpty() ? "" : ", and " + Words.list(broken) + " did not load"),
        artifact);
  }

  /** Drivers look for their own parts through the thread's class loader. */
  private static Connection connect(Driver driver, String url, Properties properties)
      throws SQLException {
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    thread.setContextClassLoader(driver.getClass().getClassLoader());
    try {
      Connection connection = driver.connect(url, properties);
      if (connection == null) {
        throw new SQLException("the driver does not understand the URL");
      }
      return connection;
    } finally {
      thread.setContextClassLoader(usual);
    }
  }

  private static Problem missing(String what, String artifact) {
    return new Problem(what + ": put " + artifact + " in " + FOLDER);
  }

  private static Stream<ClassLoader> loaders() {
    return entries(FOLDER).stream()
        .filter(path -> isJar(path) || Files.isDirectory(path))
        .map(path -> LOADERS.computeIfAbsent(path, Drivers::loader));
  }

  private static ClassLoader loader(Path path) {
    try {
      List<java.net.URL> jars = new ArrayList<>();
      for (Path jar : isJar(path) ? List.of(path) : entries(path)) {
        if (isJar(jar)) {
          jars.add(jar.toUri().toURL());
        }
      }
      return new DriverLoader(path.getFileName().toString(), jars);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean isJar(Path path) {
    return path.toString().endsWith(".jar");
  }

  private static List<Path> entries(Path folder) {
    try (Stream<Path> entries = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
      return entries.sorted().toList();
    } catch (IOException e) {
      throw new Problem("cannot read the drivers in " + folder, e.toString());
    }
  }
}
