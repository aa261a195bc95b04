package dev.lockstep.platforms.repair;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.lockstep.model.value.Value;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Statements of one sort, which wait in a temporary file for their place in the script. */
final class Section implements AutoCloseable {
  private static final int LONGEST_INSERT = 500_000;

  private final Path file;
  private final Writer out;
  private int rows;
  private int characters;

  Section() throws IOException {
    file = Files.createTempFile("lockstep-repair-", ".sql");
    out = Files.newBufferedWriter(file, UTF_8);
  }

  void add(String statement) throws IOException {
    out.write(statement + ";\n");
  }

  /** Adds a row of these columns to an INSERT into a table. A section has one table. */
  void insert(Target target, String table, List<Integer> columns, List<Value> row)
      throws IOException {
    if (rows == target.sql.rowsAnInsert() || characters > LONGEST_INSERT) {
      endInsert();
    }
    String values =
        columns.stream().map(i -> target.value(i, row)).collect(joining(", ", "\n  (", ")"));
    out.write(
        rows++ > 0
            ? ","
            : "insert into "
                + table
                + columns.stream().map(target::quoted).collect(joining(", ", " (", ") "))
                + target.sql.values());
    out.write(values);
    characters += values.length();
  }

  void copyTo(Writer script) throws IOException {
    endInsert();
    out.flush();
    try (Reader in = Files.newBufferedReader(file, UTF_8)) {
      in.transferTo(script);
    }
  }

  @Override
  public void close() throws IOException {
    out.close();
    Files.delete(file);
  }

  private void endInsert() throws IOException {
    out.write(rows > 0 ? ";\n" : "");
    rows = 0;
    characters = 0;
  }
}
