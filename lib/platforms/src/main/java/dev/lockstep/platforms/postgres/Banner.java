package dev.lockstep.platforms.postgres;

import dev.lockstep.platforms.engine.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** What a server that speaks PostgreSQL's protocol says of itself. */
record Banner(String version, Encoding encoding) {
  static Banner of(Session session) throws SQLException {
    List<Banner> found = new ArrayList<>();
    session.query(
        "select version(), current_setting('server_encoding')",
        row -> found.add(new Banner(row.getString(1), new Encoding(row.getString(2)))));
    return found.get(0);
  }

  boolean says(String pattern) {
    return Pattern.compile(pattern).matcher(version).find();
  }
}
