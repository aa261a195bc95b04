package dev.lockstep.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

/**
 * Not a Teradata server: the test PostgreSQL, behind a driver and functions that do what Teradata's
 * manuals say. Tests write to it in PostgreSQL's SQL, and Lockstep reads it in Teradata's.
 */
public final class TeradataStandIn extends Server {
  public static final TeradataStandIn INSTANCE = new TeradataStandIn();

  private static final PostgresServer HOST = PostgresServer.INSTANCE;
  private static final String DRIVER = "com/teradata/jdbc/TeraDriver.class";

  private Database template;

  private TeradataStandIn() {
    super("the stand-in for Teradata");
  }

  /**
   * Text is UNICODE, but for latin(n) and latinchar(n); gbk(n) is LATIN that is given GBK's bytes.
   */
  @Override
  public String type(String type) {
    return switch (type) {
      case "boolean" -> "smallint";
      case "real" -> "float8";
      case "text", "uuid" -> "varchar(1000)";
      case "clob", "blob" -> "td." + type;
      default ->
          type.replaceFirst("^(?:latin|gbk)(\\(.*)", "varchar$1 collate td.latin")
              .replaceFirst("^latin(char.*)", "$1 collate td.latin");
    };
  }

  @Override
  String literal(String type, String value) {
    return switch (type.replaceFirst("\\(.*", "")) {
      case "boolean" -> quoted(value) + "::boolean::int";
      case "latin", "latinchar" -> "td.unicode_to_latin(" + quoted(value) + ")";
      case "gbk" -> "td.latin_of(convert_to(" + quoted(value) + ", 'GBK'))";
      case "blob" -> HOST.literal("bytea", value);
      default -> HOST.literal(type, value);
    };
  }

  @Override
  Optional<String> obstacle() {
    return Optional.empty();
  }

  @Override
  AutoCloseable start(Path folder) throws IOException {
    template = HOST.database().execute(new String(resource("teradata-stand-in.sql"), UTF_8));
    Path jar =
        Files.createDirectories(Path.of(System.getenv("LOCKSTEP_DRIVERS")))
            .resolve("0-teradata-stand-in.jar");
    try (var out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry(DRIVER));
      out.write(resource(DRIVER));
    }
    return () -> Files.delete(jar);
  }

  @Override
  ProcessHandle process() throws IOException {
    return HOST.process();
  }

  @Override
  void create(String database) {
    new Database(HOST, "postgres")
        .execute("create database " + database + " template " + template.name());
  }

  @Override
  String ownerUrl(String database) {
    return HOST.ownerUrl(database);
  }

  @Override
  String readerUrl(String database) {
    return HOST.readerUrl(database)
        .replaceFirst(
            "jdbc:postgresql://(.*):(\\d+)/(\\w+)\\?user=(\\w+)&password=",
            "jdbc:teradata://$1/DBS_PORT=$2,DATABASE=$3,USER=$4,PASSWORD=");
  }

  private static byte[] resource(String name) throws IOException {
    try (InputStream in = TeradataStandIn.class.getResourceAsStream("/" + name)) {
      return in.readAllBytes();
    }
  }
}
