package dev.lockstep.system.support;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.plan.Column;
import dev.lockstep.platforms.engine.Drivers;
import dev.lockstep.standalone.embedded.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;

/** A HiveServer2, or Spark's copy of one, in a zone other than UTC. */
public abstract class ThriftServer extends Server {
  static final String ZONE = "-Duser.timezone=America/Sao_Paulo";

  final int port = Ports.any();
  private Child server;

  ThriftServer(String name) {
    super(name);
  }

  abstract Child launch(Path folder, Map<String, String> settings) throws IOException;

  @Override
  AutoCloseable start(Path folder) throws IOException {
    Path driver =
        Files.createDirectories(Path.of(System.getenv("LOCKSTEP_DRIVERS"))).resolve("hive");
    if (!Files.exists(driver)) {
      Files.createSymbolicLink(driver, Product.ROOT.resolve("drivers/hive"));
    }
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("hive.server2.thrift.bind.host", "127.0.0.1");
    settings.put("hive.server2.thrift.port", Integer.toString(port));
    settings.put("hive.server2.enable.doAs", "false");
    settings.put("hive.exec.scratchdir", folder.resolve("scratch").toString());
    server =
        launch(folder, settings)
            .awaitUntil(() -> new Database(this, "default").queryOne("select 1") != null);
    return server::kill;
  }

  @Override
  ProcessHandle process() {
    return server.handle();
  }

  @Override
  Connection connect(String database) throws SQLException {
    return Drivers.connect(
        "org.apache.hive.jdbc.HiveDriver", "hive-jdbc", ownerUrl(database), new Properties());
  }

  @Override
  void create(String database) {
    new Database(this, "default").execute("create database " + database);
  }

  @Override
  String ownerUrl(String database) {
    return readerUrl(database);
  }

  @Override
  String readerUrl(String database) {
    return "jdbc:hive2://127.0.0.1:" + port + "/" + database;
  }

  @Override
  String name(String identifier) {
    return identifier.replaceFirst("^\"(.*)\"$", "`$1`").replace("\"\"", "\"");
  }

  /** What has no type here is kept as text, as it is in a lake. */
  @Override
  public String type(String type) {
    return switch (Column.baseType(type)) {
      case "text", "uuid", "time", "json" -> "string";
      case "float8" -> "double";
      case "real" -> "float";
      case "bytea" -> "binary";
      default -> type;
    };
  }

  @Override
  String literal(String type, String value) {
    String text = "'" + value.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n") + "'";
    return type.equals("bytea")
        ? "unhex(" + text + ")"
        : "cast("
            + (type.startsWith("timestamptz") ? "'" + value + " UTC'" : text)
            + " as "
            + type(type)
            + ")";
  }

  static void writeSite(Path file, Map<String, String> settings) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(
        file,
        settings.entrySet().stream()
            .map(it ->
                "<property><name>"
                    + it.getKey()
                    + "</name><value>"
                    + it.getValue()
                    + "</value></property>")
            .collect(joining("\n", "<configuration>\n", "\n</configuration>\n")));
  }
}
