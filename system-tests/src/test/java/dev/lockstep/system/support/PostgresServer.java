package dev.lockstep.system.support;

import dev.lockstep.model.config.Login;
import dev.lockstep.standalone.embedded.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The PostgreSQL that Lockstep embeds, in a zone other than UTC, logging what the reader runs. */
public final class PostgresServer extends Server {
  public static final PostgresServer INSTANCE = new PostgresServer(List.of());

  private Postgres server;
  private Path log;

  private final List<String> settings;

  /** With settings of its own, it logs nothing. */
  public PostgresServer(List<String> settings) {
    super("PostgreSQL");
    this.settings = settings;
  }

  public String prestoCatalog(Database database) {
    Login login = server.login(database.name());
    return "connector.name=postgresql\nconnection-url="
        + login.url()
        + "\nconnection-user="
        + login.user()
        + "\nconnection-password="
        + login.password();
  }

  @Override
  ProcessHandle process() throws IOException {
    return ProcessHandle.of(
            Long.parseLong(Files.readAllLines(log.resolveSibling("data/postmaster.pid")).get(0)))
        .orElseThrow();
  }

  /** How many table scans the reader has sent that name this text. */
  public long scans(String text) throws IOException {
    return Files.readAllLines(log).stream()
        .filter(line -> line.contains("copy (") && line.contains(text))
        .count();
  }

  @Override
  Optional<String> obstacle() {
    return Optional.empty();
  }

  @Override
  AutoCloseable start(Path folder) {
    server = Postgres.start(folder);
    if (!settings.isEmpty()) {
      new Database(this, "postgres")
          .execute(
              settings.stream()
                  .map(setting -> "alter system set " + setting)
                  .toArray(String[]::new));
      server.close();
      server = Postgres.start(folder);
    }
    log = folder.resolve("postgres/server.log");
    new Database(this, "postgres")
        .execute(
            "create user checker password '" + PASSWORD + "' in role pg_read_all_data",
            "alter role checker set timezone = 'America/Sao_Paulo'",
            "alter role checker set log_statement = " + (settings.isEmpty() ? "'all'" : "'none'"));
    return server;
  }

  @Override
  void create(String database) {
    new Database(this, "postgres").execute("create database " + database);
  }

  @Override
  public String ownerUrl(String database) {
    Login login = server.login(database);
    return login.url() + "?user=" + login.user() + "&password=" + login.password();
  }

  @Override
  String readerUrl(String database) {
    return server.login(database).url() + "?user=checker&password=" + PASSWORD;
  }

  @Override
  String literal(String type, String value) {
    return text(type, value);
  }

  /** As any version reads it. */
  static String text(String type, String value) {
    return quoted(
        type.equals("bytea")
            ? "\\x" + value
            : type.startsWith("timestamptz") ? value + "+00" : value);
  }
}
