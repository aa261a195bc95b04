package dev.lockstep.platforms.file;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a file holds its rows. */
enum Format {
  CSV,
  JSONL,
  PARQUET;

  private static final Pattern NAME =
      Pattern.compile(
          "(?is)(.+?)(?:\\.(?:(csv|tsv|psv|tab|txt|dat)|(jsonl|ndjson|json))(?:\\.gz)?"
              + "|(?:\\.(?:snappy|gz|gzip|zstd|lz4))?\\.(?:parquet|parq|pq))");

  static Optional<Format> of(String fileName) {
    Matcher name = NAME.matcher(fileName);
    if (!name.matches()) {
      return Optional.empty();
    }
    return Optional.of(name.group(2) != null ? CSV : name.group(3) != null ? JSONL : PARQUET);
  }

  /** A file's name without the extensions that give its format. */
  static String stem(String fileName) {
    Matcher name = NAME.matcher(fileName);
    return name.matches() ? name.group(1) : fileName;
  }
}
