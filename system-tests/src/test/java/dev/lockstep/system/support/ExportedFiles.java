package dev.lockstep.system.support;

import java.nio.file.Files;
import java.nio.file.Path;

/** Tables that are made in DuckDB, and read from a folder with a file for each. */
public final class ExportedFiles extends DuckdbServer {
  public static final ExportedFiles PARQUET = new ExportedFiles("Parquet");
  public static final ExportedFiles CSV = new ExportedFiles("CSV");

  public static final ExportedFiles JSON_LINES = new ExportedFiles("JSON");

  private ExportedFiles(String format) {
    super(format);
  }

  /** The tables are exported when this is first asked for. */
  @Override
  String readerUrl(String database) {
    Path files = folder().resolve("127.0.0.1/" + database);
    if (!Files.exists(files)) {
      new Database(this, database).execute("export database '" + files + "' (format " + this + ")");
    }
    return files.toString();
  }
}
