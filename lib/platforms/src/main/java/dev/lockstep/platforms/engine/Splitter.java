package dev.lockstep.platforms.engine;

import dev.lockstep.model.plan.TableName;
import java.sql.SQLException;
import java.util.Optional;

/** How an engine lets several connections read one table as it stood at one moment. */
public interface Splitter {
  /** A table cut into parts, in a snapshot that lasts as long as the scan that cut it. */
  interface Parts {
    int count();

    /** Selects one part. Each row is in exactly one. */
    String condition(int part);

    /** Makes a scan that has just begun see the snapshot. It fails where it would have to wait. */
    void join(Session session) throws SQLException;
  }

  /** Empty for a table that is small, or whose parts cannot be read without reading it all. */
  Optional<Parts> split(Session session, TableName table) throws SQLException;
}
