package dev.lockstep.cli.diff;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Problem;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.platforms.export.DifferenceFile;
import dev.lockstep.platforms.file.FileUrl;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files that a {@code diff} writes beside its verdict.
 *
 * @param onWarning hears what the reader of a file should know
 */
public record Outputs(
    @Nullable Path differences, @Nullable Path repair, Consumer<String> onWarning) {
  /** Writes a file's content to a path. */
  interface Content {
    void writeTo(Path draft) throws IOException;
  }

  public Outputs {
    if (differences != null) {
      DifferenceFile.Format.of(differences);
    }
    if (differences != null && repair != null && real(differences).equals(real(repair))) {
      throw new Problem("--out and --repair-sql need different files");
    }
    for (Path file : files(differences, repair)) {
      if (Files.exists(file, java.nio.file.LinkOption.NOFOLLOW_LINKS)
          && !Files.isRegularFile(file, java.nio.file.LinkOption.NOFOLLOW_LINKS)) {
        throw new Problem("cannot write " + file + ": it is a folder, a link or a device");
      }
      if (!Files.isWritable(folder(file))) {
        throw new Problem("cannot write " + file + ": its folder is missing or read-only");
      }
    }
  }

  /** Throws if a file would take the place of a side's data. */
  void spare(PlatformConfig platform) {
    String url = platform.login().url();
    if (!any() || !FileUrl.isPath(url)) {
      return;
    }
    Path data = real(Path.of(FileUrl.withoutQuery(url)));
    for (Path file : files(differences, repair)) {
      if (real(file).equals(data) || (real(file).startsWith(data) && Files.exists(file))) {
        throw new Problem("cannot write " + file + ": it is among the data that is compared");
      }
    }
  }

  private static List<Path> files(@Nullable Path differences, @Nullable Path repair) {
    return Stream.of(differences, repair).filter(Objects::nonNull).toList();
  }

  private static Path real(Path path) {
    try {
      return path.toFile().getCanonicalFile().toPath();
    } catch (IOException e) {
      throw new Problem("cannot find " + path, e.getMessage());
    }
  }

  boolean any() {
    return differences != null || repair != null;
  }

  /** The file is either whole, or as it was. Like the rows in it, it is for its owner alone. */
  static void write(Path file, Content content) {
    try {
      Path draft = Files.createTempFile(folder(file), ".lockstep-", ".draft");
      try {
        content.writeTo(draft);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException | UncheckedIOException e) {
      throw new Problem("cannot write " + file, e.getMessage());
    }
  }

  private static Path folder(Path file) {
    return requireNonNullElse(file.toAbsolutePath().getParent(), file);
  }
}
