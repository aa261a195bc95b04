package dev.lockstep.standalone.embedded;

import dev.lockstep.model.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;

/**
 * The folder of the embedded servers, held by one process at a time. A second broker would damage
 * the first's log.
 */
public final class DataFolder {
  private final FileChannel lockFile;

  private DataFolder(FileChannel lockFile) {
    this.lockFile = lockFile;
  }

  public static DataFolder lock(Path folder) {
    try {
      Files.createDirectories(folder);
      FileChannel file =
          FileChannel.open(
              folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (file.tryLock() == null) {
        file.close();
        throw new Problem(
            "another Lockstep is using " + folder + " (choose another folder with --data)");
      }
      return new DataFolder(file);
    } catch (IOException e) {
      throw new Problem("cannot use " + folder + " for data", e.toString());
    }
  }

  /** Makes a folder that only this user can enter, since it will hold row values or a password. */
  static Path privateFolder(Path folder) throws IOException {
    return Files.createDirectories(
        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }

  public void release() {
    try {
      lockFile.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
