package dev.lockstep.standalone.embedded;

import dev.lockstep.model.Problem;
import dev.lockstep.model.Threads;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.config.Login;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;

/**
 * A real PostgreSQL server as a child process: on loopback, durable, and behind a generated
 * password.
 */
public final class Postgres implements AutoCloseable {
  /** The database that a new server has. */
  public static final String STATE_DATABASE = "postgres";

  private static final String MAJOR_VERSION = "18";
  private static final String USER = "postgres";

  private final EmbeddedPostgres server;
  private final String password;

  private Postgres(EmbeddedPostgres server, String password) {
    this.server = server;
    this.password = password;
  }

  /** The caller must hold the data folder. */
  public static Postgres start(Path data) {
    Path home = data.resolve("postgres");
    Path log = home.resolve("server.log");
    try {
      DataFolder.privateFolder(home);
      Path passwordFile = home.resolve("password");
      if (!Files.exists(passwordFile)) {
        Path draft =
            Files.writeString(
                Files.createTempFile(home, "password", ""), newPassword(), StandardOpenOption.SYNC);
        Files.move(draft, passwordFile, StandardCopyOption.ATOMIC_MOVE);
      }
      String password = Files.readString(passwordFile).strip();
      stopOrphan(home);
      checkVersion(home.resolve("data/PG_VERSION"));
      var output = ProcessBuilder.Redirect.appendTo(log.toFile());
      return new Postgres(
          EmbeddedPostgres.builder()
              .setPort(Ports.any())
              .setDataDirectory(home.resolve("data"))
              .setCleanDataDirectory(false)
              .setOverrideWorkingDirectory(home.resolve("programs").toFile())
              .setRegisterShutdownHook(false)
              .setPGStartupWait(Duration.ofMinutes(2))
              .setOutputRedirector(output)
              .setErrorRedirector(output)
              // These become options of initdb, so the server never runs without a password.
              .setLocaleConfig("locale", "C")
              .setLocaleConfig("auth", "scram-sha-256")
              .setLocaleConfig("pwfile", passwordFile.toString())
              .setConnectConfig("password", password)
              .setServerConfig("listen_addresses", Config.LOOPBACK)
              .setServerConfig("unix_socket_directories", "")
              // The library is made for tests, and turns both off.
              .setServerConfig("fsync", "on")
              .setServerConfig("synchronous_commit", "on")
              .start(),
          password);
    } catch (IOException | IllegalStateException e) {
      throw new Problem(
          "cannot start the embedded PostgreSQL (its log is " + log + ")", e.getMessage());
    }
  }

  public static String newPassword() {
    byte[] random = new byte[18];
    new SecureRandom().nextBytes(random);
    return HexFormat.of().formatHex(random);
  }

  /** The superuser's login to a database. */
  public Login login(String database) {
    return new Login(
        "jdbc:postgresql://" + Config.LOOPBACK + ":" + server.getPort() + "/" + database,
        USER,
        password);
  }

  @Override
  public void close() {
    try {
      server.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The server would refuse such a folder too, but say so only in its log. */
  private static void checkVersion(Path file) throws IOException {
    String version = Files.exists(file) ? Files.readString(file).strip() : MAJOR_VERSION;
    if (!version.equals(MAJOR_VERSION)) {
      throw new Problem(
          file.getParent()
              + " was made by PostgreSQL "
              + version
              + ", and this Lockstep has "
              + MAJOR_VERSION
              + ": choose another folder with --data");
    }
  }

  /**
   * After kill -9 the server lives on. It is known by its process id and by running this folder's
   * program.
   */
  private static void stopOrphan(Path home) throws IOException {
    Path pidFile = home.resolve("data/postmaster.pid");
    String programs = home.toRealPath().resolve("programs").toString();
    if (Files.exists(pidFile)) {
      Files.readAllLines(pidFile).stream()
          .limit(1)
          .filter(line -> line.matches("\\d+"))
          .flatMap(line -> ProcessHandle.of(Long.parseLong(line)).stream())
          .filter(process ->
              process.info().command().filter(command -> command.startsWith(programs)).isPresent())
          .forEach(process -> {
            process.destroy();
            for (int waits = 0;
                waits < 600 && process.isAlive() && Files.exists(pidFile);
                waits++) {
              Threads.sleep(Duration.ofMillis(100));
            }
          });
    }
  }
}
