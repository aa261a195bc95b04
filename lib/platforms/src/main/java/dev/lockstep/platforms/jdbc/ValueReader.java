package dev.lockstep.platforms.jdbc;

import dev.lockstep.platforms.row.CellWriter;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Moves one value from a result to its cell. */
interface ValueReader {
  void read(ResultSet result, int index, CellWriter cell) throws SQLException;
}
