package dev.lockstep.platforms.engine;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.platforms.row.CellWriter;
import dev.lockstep.platforms.row.Row;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;

/** An engine whose tables have no name in SQL. It reads them piece by piece, such as by file. */
public interface Piecewise {
  /** What is wanted of a table, and where its rows go. */
  interface Request {
    Scan scan();

    /** The cells of each row. */
    List<Scan.Field> fields();

    /** False if a piece in which a column has this one value holds no wanted row. */
    boolean mayHold(Column column, Consumer<CellWriter> value);

    /** False if the scan is only tried, for its faults. */
    boolean wantsRows();

    /** Takes a row that meets the scan's filter. */
    void accept(Row row);

    /** Reads a piece by SQL, given what follows FROM. This applies the scan's filter itself. */
    void query(String table) throws SQLException;
  }

  void read(Session session, Request request) throws SQLException;
}
