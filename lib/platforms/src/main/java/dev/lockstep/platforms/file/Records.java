package dev.lockstep.platforms.file;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records of one text file, in order. Every fault is a {@link Problem} that names its line. */
interface Records extends AutoCloseable {
  TextFile file();

  /** The name of each field. It is empty for a field that the file leaves unnamed and unfilled. */
  List<String> names();

  /** Whether a file like this writes a thousand as 1.000 only if it also shows a decimal comma. */
  boolean favoursPoint();

  /** Null after the last. */
  @Nullable Line next();

  @Override
  void close();
}
