package dev.lockstep.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.huawei.gauss200.jdbc.Driver;
import dev.lockstep.standalone.embedded.Ports;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An old PostgreSQL from conda-forge that says it is one of its descendants, and is given their
 * ways by the scripts in the resources' stand-ins folder. It logs what the reader runs.
 */
public final class StandInServer extends Server {
  public static final StandInServer GREENPLUM_6 =
      new StandInServer(
          "Greenplum 6",
          "postgres9",
          "PostgreSQL 9.4.26 (Greenplum Database 6.27.1 build dev)",
          "postgresql",
          "",
          "",
          "before-9.5",
          "greenplum-6");
  public static final StandInServer GREENPLUM_7 =
      new StandInServer(
          "Greenplum 7",
          "postgres12",
          "PostgreSQL 12.12 (Greenplum Database 7.1.0 build dev)",
          "postgresql",
          "",
          "");
  public static final StandInServer DWS_ORA =
      dws("ORA", "hide_tailing_zero", "gauss-joins-null", "gauss-ora");
  public static final StandInServer DWS_TD =
      dws("TD", "bpchar_text_without_rtrim,disable_case_specific", "gauss-joins-null", "gauss-td");
  public static final StandInServer OPENGAUSS_B =
      new StandInServer(
          "openGauss B",
          "postgres9",
          "(openGauss 6.0.0 build dev)",
          "postgresql",
          "B",
          "",
          "before-9.5",
          "gauss");

  /** PostgreSQL does not run as root. */
  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  private final Path programs;
  private final String version;
  private final String scheme;
  private final String mode;
  private final String options;
  private final List<String> scripts;
  private final int port = Ports.any();
  private Child server;

  private StandInServer(
      String name,
      String folder,
      String version,
      String scheme,
      String mode,
      String options,
      String... scripts) {
    super(name);
    programs = installed(folder + "/bin");
    this.version = version;
    this.scheme = scheme;
    this.mode = mode;
    this.options = options;
    this.scripts = List.of(scripts);
  }

  private static StandInServer dws(String mode, String options, String... scripts) {
    return new StandInServer(
        "GaussDB " + mode,
        "postgres9",
        "PostgreSQL 9.2.4 gsql ((GaussDB 8.2.1 build dev))",
        "gaussdb",
        mode,
        options,
        Stream.concat(Stream.of("before-9.5", "gauss"), Stream.of(scripts)).toArray(String[]::new));
  }

  /** The statements that the reader has sent which name this text. */
  public List<String> statements(String text) {
    return Stream.of(server.output().split("(?m)^LOG:  "))
        .filter(entry -> entry.matches("(?s)(execute|statement).*") && entry.contains(text))
        .map(entry ->
            entry.substring(entry.indexOf(": ") + 2).split("(?m)^[A-Z]+:  ", -1)[0].strip())
        .toList();
  }

  /** An empty database in another encoding. */
  public Database database(String encoding) {
    Database first = database();
    var encoded = new Database(this, first.name() + "_encoded");
    first.execute(
        "create database "
            + encoded.name()
            + " template template0 lc_collate 'C' lc_ctype 'C' encoding '"
            + encoding
            + "'");
    disguise(encoded);
    return encoded;
  }

  @Override
  Optional<String> obstacle() {
    return Files.isExecutable(programs.resolve("postgres"))
        ? Optional.empty()
        : Optional.of(programs + " is not installed");
  }

  @Override
  AutoCloseable start(Path folder) throws IOException {
    String data = folder.resolve("data").toString();
    var init =
        run(
            folder,
            "initdb",
            "-D",
            data,
            "-U",
            "postgres",
            "-A",
            "trust",
            "-N",
            "--locale=C.UTF-8");
    assertThat(init.exitStatus()).as(init::output).isZero();
    var template = new Database(this, "template1");
    server =
        run(
            folder,
            "postgres",
            "-D",
            data,
            "-F",
            "-h",
            "127.0.0.1",
            "-p",
            Integer.toString(port),
            "-k",
            "",
            "--allow_system_table_mods=on",
            "--autovacuum=off",
            "--log_line_prefix=");
    try {
      server.awaitUntil(() -> template.queryOne("select 1") != null);
      prepare(template);
    } catch (RuntimeException | AssertionError e) {
      server.close();
      throw e;
    }
    return () -> {
      run(folder, "pg_ctl", "-D", data, "-m", "immediate", "stop").exitStatus();
      server.close();
    };
  }

  private void prepare(Database template) throws IOException {
    template.execute(
        "create user checker",
        "alter role checker set timezone = 'America/Sao_Paulo'",
        "alter role checker set log_statement = 'all'");
    disguise(template);
    if (scheme.equals("gaussdb")) {
      DroppedDrivers.pack("gauss-stand-in", Driver.class);
    }
  }

  private void disguise(Database database) {
    database.execute(
        "alter default privileges grant select on tables to checker",
        "alter function version() rename to postgres_version",
        "create function pg_catalog.version() returns text language sql as $$ select text '"
            + version
            + "' $$");
    for (String name : scripts) {
      try (InputStream script =
          StandInServer.class.getResourceAsStream("/stand-ins/" + name + ".sql")) {
        database.execute(
            new String(script.readAllBytes(), UTF_8)
                .replace("${mode}", mode)
                .replace("${options}", options));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private Child run(Path folder, String program, String... arguments) {
    List<String> command =
        new ArrayList<>(ROOT ? List.of("unshare", "--map-user=nobody") : List.of());
    command.add(programs.resolve(program).toString());
    command.addAll(List.of(arguments));
    return new Child(command, Map.of(), folder);
  }

  @Override
  ProcessHandle process() {
    return server.handle();
  }

  @Override
  void create(String database) {
    new Database(this, "postgres").execute("create database " + database);
  }

  @Override
  String ownerUrl(String database) {
    return "jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?user=postgres";
  }

  @Override
  String readerUrl(String database) {
    return "jdbc:"
        + scheme
        + "://127.0.0.1:"
        + port
        + "/"
        + database
        + "?user=checker&password="
        + PASSWORD;
  }

  @Override
  public String type(String type) {
    return mode.equals("ORA") && type.equals("date") ? "timestamp(0)" : type;
  }

  @Override
  String literal(String type, String value) {
    if (type.matches("raw|blob")) {
      return "hextoraw('" + value + "')";
    }
    String literal = PostgresServer.text(type, value);
    return mode.equals("ORA") && literal.equals("''") ? "null" : literal;
  }
}
