package dev.lockstep.platforms.file;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Words;
import dev.lockstep.model.plan.TableName;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the tables at a path, which is one table or a folder of them. Subfolders are schemas. */
record Folder(Path root, FileOptions options) {
  /** As Spark, Hive and DuckDB name the files of a table. */
  private static final Pattern PART =
      Pattern.compile("(?s)((part|data)[-_.](r-|m-)?\\d|\\d{6}_\\d).*");

  List<TableName> list(List<String> qualifier) {
    if (isOneTable()) {
      return List.of(named(qualifier, ownName()));
    }
    return tablesIn(qualifier).stream().map(it -> named(qualifier, stem(it))).distinct().toList();
  }

  /** One table answers to any name, since its path has named it. */
  FileTable find(TableName name) {
    if (isOneTable()) {
      return FileTable.at(root, TableName.of(ownName()), options);
    }
    List<Path> tables = tablesIn(name.qualifier());
    List<Path> found = Names.matches(name.name(), tables, Folder::stem);
    boolean namesRoot = name.name().equalsIgnoreCase(ownName());
    if (found.isEmpty() && namesRoot) {
      return FileTable.at(root, name, options);
    }
    String asOne = "; if the whole folder is the table, " + FileOptions.advice("table=NAME");
    if (found.isEmpty()) {
      throw new Problem(
          "there is no table "
              + name.text()
              + " in "
              + root
              + Names.hint(name.name(), tables.stream().map(Folder::stem).toList())
              + asOne);
    }
    // In a folder called orders, orders.csv may be only the first part, before orders_2.csv.
    List<Path> rivals =
        namesRoot
            ? tables.stream().filter(it -> stem(it).startsWith(stem(found.get(0)))).toList()
            : found;
    if (found.size() > 1 || rivals.size() > 1) {
      throw new Problem(
          "the table "
              + name.text()
              + " is ambiguous, as there are "
              + Words.list(
                  (found.size() > 1 ? found : rivals).stream().map(Path::toString).toList())
              + ": give the path of one"
              + asOne);
    }
    return FileTable.at(found.get(0), name.sibling(stem(found.get(0))), options);
  }

  /** Whether any file, however deep, is in this format. */
  boolean holds(Format format) {
    return options.format() == null ? holds(root, format) : options.format() == format;
  }

  private static boolean holds(Path path, Format format) {
    return Files.isDirectory(path)
        ? FileTable.entries(path).stream().anyMatch(entry -> holds(entry, format))
        : Format.of(FileTable.nameOf(path)).equals(Optional.of(format));
  }

  private boolean isOneTable() {
    if (!Files.exists(root)) {
      throw new Problem("there is no file or folder " + root);
    }
    if (options.table() != null || !Files.isDirectory(root)) {
      return true;
    }
    List<Path> entries = FileTable.entries(root);
    return !entries.isEmpty()
        && entries.stream()
            .allMatch(
                it -> FileTable.isPartition(it) || PART.matcher(FileTable.nameOf(it)).matches());
  }

  private List<Path> tablesIn(List<String> qualifier) {
    Optional<Path> folder = Optional.of(root);
    // Only listed entries are followed, so no name leads out of the root.
    for (String schema : qualifier) {
      folder =
          folder.flatMap(it ->
              Names.find(
                  schema,
                  FileTable.entries(it).stream().filter(Files::isDirectory).toList(),
                  FileTable::nameOf));
    }
    return folder.map(FileTable::entries).orElse(List.of()).stream()
        .filter(it ->
            Files.isDirectory(it)
                || options.format() != null
                || Format.of(FileTable.nameOf(it)).isPresent())
        .toList();
  }

  private String ownName() {
    return requireNonNullElse(options.table(), stem(root));
  }

  private static String stem(Path path) {
    return Format.stem(FileTable.nameOf(path));
  }

  private static TableName named(List<String> qualifier, String name) {
    return new TableName(Stream.concat(qualifier.stream(), Stream.of(name)).toList());
  }
}
