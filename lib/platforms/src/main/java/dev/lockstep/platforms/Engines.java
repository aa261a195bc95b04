package dev.lockstep.platforms;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Problem;
import dev.lockstep.model.config.Login;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.platforms.duckdb.DuckdbEngine;
import dev.lockstep.platforms.engine.Engine;
import dev.lockstep.platforms.file.FileEngine;
import dev.lockstep.platforms.file.FileUrl;
import dev.lockstep.platforms.hive.HiveEngine;
import dev.lockstep.platforms.jdbc.JdbcEngine;
import dev.lockstep.platforms.mysql.MysqlEngine;
import dev.lockstep.platforms.postgres.GaussEngine;
import dev.lockstep.platforms.postgres.PostgresEngine;
import dev.lockstep.platforms.presto.PrestoEngine;
import dev.lockstep.platforms.presto.TrinoEngine;
import dev.lockstep.platforms.teradata.TeradataEngine;
import java.util.List;
import java.util.function.Supplier;

/** Which engine serves a URL. Where several share a driver, the server says which it is. */
final class Engines {
  /** Made when they are asked, since some are slow to load. */
  private static final List<Supplier<Engine>> ALL =
      List.of(
          PostgresEngine::new,
          MysqlEngine::new,
          PrestoEngine::new,
          TrinoEngine::new,
          HiveEngine::new,
          DuckdbEngine::new,
          TeradataEngine::new,
          GaussEngine::new,
          JdbcEngine::new);

  private Engines() {}

  static Engine serving(PlatformConfig config) {
    Login login = config.login();
    if (FileUrl.isPath(login.url())) {
      return new FileEngine(config);
    }
    String url =
        config.name().equals(login.address())
            ? "the URL " + login.address()
            : "the URL of " + config.name() + " (" + login.address() + ")";
    Engine engine =
        ALL.stream()
            .map(Supplier::get)
            .filter(known -> known.serves(login.url()))
            .findFirst()
            .orElseThrow(() ->
                new Problem(
                    url
                        + " must start with one of "
                        + ALL.stream()
                            .flatMap(known -> known.get().schemes().stream())
                            .collect(joining(" "))));
    if (login.standsBeforeHost()) {
      throw new Problem(
          url + " has a login before its host; JDBC takes it as ?user=NAME&password=SECRET");
    }
    return engine;
  }
}
