package dev.lockstep.system.support;

import dev.lockstep.model.plan.Column;
import dev.lockstep.standalone.embedded.Ports;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** H2 as a server of its own, from the jar in the drivers' folder. */
public final class H2Server extends Server {
  public static final H2Server INSTANCE = new H2Server();

  private static final String JAR = "h2.jar";

  private final int port = Ports.any();
  private Child server;

  private H2Server() {
    super("H2");
  }

  /** One that puts names in upper case, as Oracle and Db2 do, and as H2 does unless told not to. */
  public Database upperCaseDatabase() {
    return new Database(this, "upper_" + database().name());
  }

  @Override
  Optional<String> obstacle() {
    return DroppedDrivers.obstacle(JAR);
  }

  @Override
  AutoCloseable start(Path folder) {
    server =
        new Child(
                List.of(
                    Path.of(System.getProperty("java.home"), "bin/java").toString(),
                    "-XX:TieredStopAtLevel=1",
                    "-Duser.timezone=Asia/Shanghai",
                    "-Dh2.bindAddress=127.0.0.1",
                    "-cp",
                    DroppedDrivers.FOLDER.resolve(JAR).toString(),
                    "org.h2.tools.Server",
                    "-tcp",
                    "-tcpPort",
                    Integer.toString(port),
                    "-ifNotExists"),
                Map.of(),
                folder)
            .awaitUntil(() -> new Database(this, "first").queryOne("select 1") != null);
    return server;
  }

  @Override
  ProcessHandle process() {
    return server.handle();
  }

  @Override
  void create(String database) {
    new Database(this, database).execute();
  }

  @Override
  String ownerUrl(String database) {
    return DroppedDrivers.PREFIX + readerUrl(database) + ";DB_CLOSE_DELAY=-1";
  }

  @Override
  String readerUrl(String database) {
    return "jdbc:h2:tcp://127.0.0.1:"
        + port
        + "/mem:"
        + database
        + ";USER=checker;PASSWORD="
        + PASSWORD
        + (database.startsWith("upper_") ? "" : ";DATABASE_TO_LOWER=TRUE");
  }

  @Override
  public String type(String type) {
    return type.replaceFirst("timestamptz(.*)", "timestamp$1 with time zone");
  }

  @Override
  String literal(String type, String value) {
    return switch (Column.baseType(type)) {
      case "bytea", "blob" -> "x'" + value + "'";
      case "json" -> "json " + quoted(value);
      default -> PostgresServer.text(type, value);
    };
  }
}
