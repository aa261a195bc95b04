package dev.lockstep.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.Names;
import dev.lockstep.model.plan.Column;
import dev.lockstep.standalone.embedded.Ports;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** MariaDB from Debian or MySQL from conda-forge, in a zone other than UTC. */
public final class MysqlServer extends Server {
  public static final MysqlServer MARIADB =
      new MysqlServer(
          "MariaDB",
          Path.of("/usr/sbin/mariadbd"),
          List.of(
              "/usr/bin/mariadb-install-db",
              "--no-defaults",
              "--skip-test-db",
              "--auth-root-authentication-method=normal"),
          List.of());
  public static final MysqlServer MYSQL =
      new MysqlServer(
          "MySQL",
          installed("mysql/bin/mysqld"),
          List.of(
              installed("mysql/bin/mysqld").toString(), "--no-defaults", "--initialize-insecure"),
          List.of("--mysqlx=OFF", "--skip-log-bin"));

  private static final Map<String, String> TYPES =
      Map.of(
          "timestamp",
          "datetime",
          "timestamptz",
          "timestamp",
          "text",
          "longtext",
          "real",
          "float",
          "float8",
          "double",
          "bytea",
          "longblob",
          "jsonb",
          "json",
          "uuid",
          "char(36)");

  private final Path program;
  private final List<String> initialise;
  private final List<String> options;
  private final int port = Ports.any();
  private Child server;

  private MysqlServer(String name, Path program, List<String> initialise, List<String> options) {
    super(name);
    this.program = program;
    this.initialise = initialise;
    this.options = options;
  }

  public MysqlServer with(String... more) {
    return new MysqlServer(
        toString(), program, initialise, Stream.concat(options.stream(), Stream.of(more)).toList());
  }

  @Override
  ProcessHandle process() {
    return server.handle();
  }

  @Override
  Optional<String> obstacle() {
    return Files.isExecutable(program)
        ? Optional.empty()
        : Optional.of(program + " is not installed");
  }

  @Override
  AutoCloseable start(Path folder) {
    List<String> common =
        List.of(
            "--datadir=" + folder.resolve("data"),
            "--tmpdir=" + folder,
            "--user=" + System.getProperty("user.name"));
    var init =
        new Child(Stream.of(initialise, common).flatMap(List::stream).toList(), Map.of(), folder);
    assertThat(init.exitStatus()).as(init::output).isZero();
    var admin = new Database(this, "mysql");
    server =
        new Child(
                Stream.of(
                        List.of(program.toString(), "--no-defaults"),
                        common,
                        options,
                        List.of(
                            "--port=" + port,
                            "--bind-address=127.0.0.1",
                            "--socket=" + folder.resolve("socket"),
                            "--character-set-server=utf8mb4",
                            "--default-time-zone=+08:00",
                            "--max-allowed-packet=16M",
                            "--innodb-flush-log-at-trx-commit=0"))
                    .flatMap(List::stream)
                    .toList(),
                Map.of(),
                folder)
            .awaitUntil(() -> admin.queryOne("select 1") != null);
    admin.execute(
        "create user checker identified by '" + PASSWORD + "'",
        "grant select, show view on *.* to checker");
    if (this == MYSQL) {
      admin.execute("install component 'file://component_classic_hashing'");
    }
    return server;
  }

  @Override
  void create(String database) {
    new Database(this, "mysql").execute("create database " + database);
  }

  @Override
  public String ownerUrl(String database) {
    return "jdbc:mariadb://127.0.0.1:"
        + port
        + "/"
        + database
        + "?user=root&sslMode=disable&allowLocalInfile=true&allowPublicKeyRetrieval=true&sessionVariables=sql_mode='ANSI_QUOTES,NO_BACKSLASH_ESCAPES,STRICT_ALL_TABLES',time_zone='+00:00'";
  }

  @Override
  String readerUrl(String database) {
    return "jdbc:"
        + Names.fold(toString())
        + "://127.0.0.1:"
        + port
        + "/"
        + database
        + "?user=checker&password="
        + PASSWORD
        + (this == MYSQL ? "&sslMode=trust" : "");
  }

  @Override
  public String type(String type) {
    String base = Column.baseType(type);
    return TYPES.getOrDefault(base, base) + type.substring(base.length()) + " null";
  }

  @Override
  String literal(String type, String value) {
    return type.equals("bytea")
        ? "x'" + value + "'"
        : type.equals("boolean") ? value : quoted(value);
  }
}
