package dev.lockstep.system.support;

import dev.lockstep.model.Names;
import dev.lockstep.standalone.embedded.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Presto or Trino from conda-forge, as one node. */
abstract class PrestoFamilyServer extends Server {
  final int port = Ports.any();
  private final String product;
  private final Path home;
  private final Map<String, String> moreCatalogs;
  private Child server;

  PrestoFamilyServer(String name, Map<String, String> moreCatalogs) {
    super(name);
    this.moreCatalogs = moreCatalogs;
    product = Names.fold(name);
    home = installed(product);
  }

  /** Each catalog's properties, by its name. The first line names the connector. */
  Map<String, String> catalogs(Path folder) throws IOException {
    Map<String, String> all = new HashMap<>(moreCatalogs);
    all.put("tpch", "connector.name=tpch");
    all.put("memory", "connector.name=memory\nmemory.max-data-per-node=3GB");
    return all;
  }

  abstract String mainClass();

  abstract List<String> settings();

  @Override
  ProcessHandle process() {
    return server.handle();
  }

  @Override
  Optional<String> obstacle() {
    return notInstalled(product);
  }

  @Override
  AutoCloseable start(Path folder) throws IOException {
    Path program = home.resolve("opt/" + product + "-server");
    Path plugins = Files.createDirectories(folder.resolve("plugin"));
    Path catalogs = Files.createDirectories(folder.resolve("etc/catalog"));
    for (var catalog : catalogs(folder).entrySet()) {
      Files.writeString(catalogs.resolve(catalog.getKey() + ".properties"), catalog.getValue());
      String connector =
          catalog.getValue().lines().findFirst().orElseThrow().replace("connector.name=", "");
      if (!Files.exists(plugins.resolve(connector))) {
        Files.createSymbolicLink(
            plugins.resolve(connector), program.resolve("plugin/" + connector));
      }
    }
    List<String> settings = new ArrayList<>(settings());
    settings.addAll(
        List.of(
            "coordinator=true",
            "node-scheduler.include-coordinator=true",
            "node.environment=test",
            "node.id=n1",
            "node.bind-ip=127.0.0.1",
            "node.internal-address=127.0.0.1",
            "http-server.http.port=" + port,
            "discovery.uri=http://127.0.0.1:" + port,
            "http-server.log.enabled=false",
            "plugin.dir=" + plugins));
    Files.write(folder.resolve("etc/config.properties"), settings);
    server =
        new Child(
                List.of(
                    home.resolve("bin/java").toString(),
                    "-Xmx5G",
                    "-XX:ReservedCodeCacheSize=400m",
                    COMPILER,
                    "-Djdk.attach.allowAttachSelf=true",
                    "-Duser.timezone=UTC",
                    "-Dconfig=etc/config.properties",
                    "-cp",
                    program + "/lib/*",
                    mainClass()),
                Map.of(),
                folder)
            .awaitUntil(() ->
                new Database(this, "default").queryOne("select count(*) from tpch.tiny.region")
                    != null);
    return server::kill;
  }

  @Override
  void create(String database) {
    new Database(this, "default").execute("create schema " + database);
  }

  @Override
  String readerUrl(String database) {
    return "jdbc:"
        + product
        + "://127.0.0.1:"
        + port
        + (database.contains("/") ? "/" : "/memory/")
        + database;
  }

  @Override
  public String type(String type) {
    return switch (type) {
      case "text" -> "varchar";
      case "float8" -> "double";
      case "bytea" -> "varbinary";
      case "jsonb" -> "json";
      default -> type.replaceFirst("timestamptz(.*)", "timestamp$1 with time zone");
    };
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
