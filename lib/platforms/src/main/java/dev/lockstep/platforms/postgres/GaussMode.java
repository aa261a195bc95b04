package dev.lockstep.platforms.postgres;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Names;
import dev.lockstep.platforms.engine.Dialect;
import dev.lockstep.platforms.engine.Engine;
import dev.lockstep.platforms.engine.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * How a GaussDB database departs from PostgreSQL.
 *
 * @param name ORA, TD or MYSQL; openGauss calls them A, C and B, and adds PG
 * @param emptyIsNull as the server shows, since an option can turn it off in ORA mode
 * @param options the items of behavior_compat_options
 */
record GaussMode(String name, boolean emptyIsNull, List<String> options) {
  private static final String CASE_BLIND = "disable_case_specific";

  static GaussMode of(Session session) throws SQLException {
    List<GaussMode> found = new ArrayList<>();
    session.query(
        """
        select d.datcompatibility, case when cast('' as text) is null then 1 else 0 end,
          current_setting('behavior_compat_options')
        from pg_catalog.pg_database d where d.datname = current_database()\
        """,
        row ->
            found.add(
                new GaussMode(
                    row.getString(1),
                    row.getInt(2) == 1,
                    Stream.of(Names.fold(requireNonNullElse(row.getString(3), "")).split("[,\\s]+"))
                        .filter(option -> !option.isEmpty())
                        .toList())));
    return found.get(0);
  }

  /**
   * What a scan must set, if anything. Blind to case, the slice 'north' would take in 'North'. The
   * other options stay, since views and filters were written for them.
   */
  String settings(Dialect dialect) {
    return options.contains(CASE_BLIND)
        ? "; set local behavior_compat_options = "
            + dialect.string(
                options.stream().filter(it -> !it.equals(CASE_BLIND)).collect(joining(",")))
        : "";
  }

  List<String> facts() {
    List<String> facts = new ArrayList<>();
    facts.add("mode: " + name + (options.isEmpty() ? "" : ", with " + String.join(", ", options)));
    if (emptyIsNull) {
      facts.add(Engine.EMPTY_IS_NULL);
    }
    return facts;
  }
}
