package dev.lockstep.platforms.export;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a file of text cells, a line at a time. */
interface Lines extends AutoCloseable {
  void add(List<@Nullable String> cells) throws IOException;

  @Override
  void close() throws IOException;
}
