package dev.lockstep.platforms.file;

import dev.lockstep.model.Problem;
import dev.lockstep.model.plan.TableName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files that hold one table. There is at least one, and all have the same partition keys. */
record FileTable(TableName name, Format format, List<Part> parts) {
  /** A file, with the values that its folders' names give to all its rows; NULL is empty. */
  record Part(Path file, Map<String, Optional<String>> partition) {}

  /** Names that start so are writers' markers and checksums, unless they are partitions. */
  private static final Pattern HIDDEN = Pattern.compile("(?s)\\..*|_[^=]*");

  private static final Pattern PARTITION = Pattern.compile("(?s)([^=]+)=(.*)");

  /** Beside one of these, files that no longer count stay in the folder. */
  private static final Set<String> LOGS = Set.of("_delta_log", "_spark_metadata", ".hoodie");

  static FileTable at(Path path, TableName name, FileOptions options) {
    List<Part> parts = new ArrayList<>();
    collect(path, Map.of(), parts);
    if (parts.isEmpty()) {
      throw new Problem("the folder " + path + " holds no data file");
    }
    Part first = parts.get(0);
    Format format = format(first.file(), options);
    for (Part part : parts) {
      if (format(part.file(), options) != format
          || !part.partition().keySet().equals(first.partition().keySet())) {
        throw unlike(first.file(), part.file(), "format or partition folders");
      }
    }
    return new FileTable(name, format, parts);
  }

  static Problem unlike(Path first, Path other, String what) {
    return new Problem(
        first + " and " + other + " are parts of one table, but differ in their " + what);
  }

  static boolean isPartition(Path path) {
    return PARTITION.matcher(nameOf(path)).matches() && Files.isDirectory(path);
  }

  static String nameOf(Path path) {
    return String.valueOf(path.toAbsolutePath().normalize().getFileName());
  }

  /** What a folder holds that is not hidden, in order. */
  static List<Path> entries(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.filter(it -> !HIDDEN.matcher(nameOf(it)).matches()).sorted().toList();
    } catch (IOException | UncheckedIOException e) {
      throw new Problem("cannot list " + folder, e.toString());
    }
  }

  private static void collect(Path path, Map<String, Optional<String>> above, List<Part> parts) {
    if (Files.isRegularFile(path)) {
      parts.add(new Part(path, above));
      return;
    }
    if (!Files.isDirectory(path)) {
      throw new Problem(path + " is no regular file, and a table's files are read more than once");
    }
    for (String log : LOGS) {
      if (Files.exists(path.resolve(log))) {
        throw new Problem(
            path + " has a " + log + ", which says which files count: read it through its engine");
      }
    }
    for (Path entry : entries(path)) {
      Map<String, Optional<String>> partition = new LinkedHashMap<>(above);
      Matcher name = PARTITION.matcher(nameOf(entry));
      if (name.matches() && Files.isDirectory(entry)) {
        partition.put(
            FileUrl.decode(name.group(1)),
            Optional.of(FileUrl.decode(name.group(2)))
                .filter(value -> !value.equals("__HIVE_DEFAULT_PARTITION__")));
      }
      collect(entry, partition, parts);
    }
  }

  private static Format format(Path file, FileOptions options) {
    return Optional.ofNullable(options.format())
        .or(() -> Format.of(nameOf(file)))
        .orElseThrow(() ->
            new Problem(
                "the name of "
                    + file
                    + " gives no format that Lockstep reads; if it has one, "
                    + FileOptions.advice("format=csv", "format=jsonl", "format=parquet")));
  }
}
