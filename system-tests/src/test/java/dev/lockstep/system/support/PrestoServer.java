package dev.lockstep.system.support;

import dev.lockstep.model.plan.Column;
import dev.lockstep.standalone.embedded.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Presto from conda-forge, with its memory and TPC-H connectors. */
public final class PrestoServer extends Server {
  public static final PrestoServer INSTANCE = new PrestoServer(Map.of());

  private static final Path HOME = installed("presto");
  private static final Map<String, String> TYPES =
      Map.of(
          "timestamp",
          "timestamp",
          "timestamptz",
          "timestamp with time zone",
          "time",
          "time",
          "text",
          "varchar",
          "float8",
          "double",
          "bytea",
          "varbinary",
          "jsonb",
          "json");

  private final int port = Ports.any();

  private final Map<String, String> moreCatalogs;
  private Child server;

  /** The further catalogs are PostgreSQL databases, each with its properties. */
  public PrestoServer(Map<String, String> moreCatalogs) {
    super("Presto");
    this.moreCatalogs = moreCatalogs;
  }

  @Override
  ProcessHandle process() {
    return server.handle();
  }

  /** The URL of Presto's own generated tables. */
  public String tpchUrl() {
    return database().url().replaceFirst("/memory/\\w+", "/tpch/tiny");
  }

  @Override
  Optional<String> obstacle() {
    if (!Files.isDirectory(HOME.resolve("opt/presto-server"))) {
      return Optional.of("it is not installed in " + HOME);
    }
    return Boolean.getBoolean("lockstep.isolated")
        ? Optional.empty()
        : Optional.of(
            "it listens on every interface, and no network namespace could be made for it");
  }

  @Override
  AutoCloseable start(Path folder) throws IOException {
    Path plugins = Files.createDirectories(folder.resolve("plugin"));
    Path catalogs = Files.createDirectories(folder.resolve("etc/catalog"));
    for (String connector : List.of("memory", "tpch")) {
      Files.createSymbolicLink(
          plugins.resolve(connector), HOME.resolve("opt/presto-server/plugin/" + connector));
      Files.writeString(
          catalogs.resolve(connector + ".properties"),
          "connector.name="
              + connector
              + (connector.equals("memory") ? "\nmemory.max-data-per-node=3GB" : ""));
    }
    if (!moreCatalogs.isEmpty()) {
      Files.createSymbolicLink(
          plugins.resolve("postgresql"), HOME.resolve("opt/presto-server/plugin/postgresql"));
    }
    for (var catalog : moreCatalogs.entrySet()) {
      Files.writeString(catalogs.resolve(catalog.getKey() + ".properties"), catalog.getValue());
    }
    Files.writeString(
        folder.resolve("etc/config.properties"),
        String.join(
            "\n",
            "coordinator=true",
            "node-scheduler.include-coordinator=true",
            "node.environment=test",
            "node.id=n1",
            "node.bind-ip=127.0.0.1",
            "node.internal-address=127.0.0.1",
            "http-server.http.port=" + port,
            "discovery.uri=http://127.0.0.1:" + port,
            "discovery-server.enabled=true",
            "http-server.log.enabled=false",
            "plugin.dir=" + plugins));
    server =
        new Child(
                List.of(
                    HOME.resolve("bin/java").toString(),
                    "-Xmx6G",
                    "-Djdk.attach.allowAttachSelf=true",
                    "-Duser.timezone=UTC",
                    "-Dconfig=etc/config.properties",
                    "-cp",
                    HOME + "/opt/presto-server/lib/*",
                    "com.facebook.presto.server.PrestoServer"),
                Map.of(),
                folder)
            .awaitUntil(
                () ->
                    new Database(this, "default").queryOne("select count(*) from tpch.tiny.region")
                        != null);
    return server;
  }

  @Override
  void create(String database) {
    new Database(this, "default").execute("create schema " + database);
  }

  @Override
  String ownerUrl(String database) {
    return readerUrl(database) + "?user=owner&timeZoneId=UTC";
  }

  @Override
  String readerUrl(String database) {
    return "jdbc:presto://127.0.0.1:" + port + "/memory/" + database;
  }

  @Override
  public String type(String type) {
    return TYPES.getOrDefault(Column.baseType(type), type);
  }

  @Override
  String literal(String type, String value) {
    return switch (type) {
      case "bytea" -> "x'" + value + "'";
      case "json", "jsonb" -> "json " + quoted(value);
      default -> "cast(" + quoted(value) + " as " + type(type) + ")";
    };
  }
}
