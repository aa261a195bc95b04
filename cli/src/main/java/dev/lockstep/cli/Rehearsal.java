package dev.lockstep.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * A small red comparison, for the run that the launcher makes its cache from. Were that run green,
 * every later red one would have to load its code the slow way.
 */
final class Rehearsal {
  private Rehearsal() {}

  static void run() {
    var silence = new PrintWriter(Writer.nullWriter());
    try {
      Path folder = Files.createTempDirectory("lockstep-");
      try {
        String source = write(folder.resolve("source.csv"), false);
        String target = write(folder.resolve("target.csv"), true);
        Lockstep.run(
            new String[] {
              "diff", "--source", source, "--target", target, "--key", "id", "source", "target"
            },
            null,
            silence,
            silence);
      } finally {
        FileUtils.deleteQuietly(folder.toFile());
      }
    } catch (IOException _) {
      // Later calls only start a little more slowly.
    }
  }

  private static String write(Path file, boolean damaged) throws IOException {
    Stream<String> rows =
        IntStream.range(0, 200)
            .filter(id -> !damaged || id % 7 != 0)
            .mapToObj(id ->
                id + ",kind " + id % 7 + "," + (damaged && id % 5 == 0 ? "NAME " : "name ") + id);
    return Files.write(file, Stream.concat(Stream.of("id,kind,name"), rows).toList()).toString();
  }
}
