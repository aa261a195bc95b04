package dev.lockstep.platforms.digest;

import dev.lockstep.model.Problem;
import dev.lockstep.model.bytes.ByteWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** A temporary file of blocks. It has no name on disk, so it goes with the process. */
public final class Spill {
  record Block(long position, int length) {}

  private @Nullable FileChannel file;
  private long size;
  private int users;

  synchronized Spill retain() {
    users++;
    return this;
  }

  synchronized void release() {
    if (--users == 0 && file != null) {
      try {
        file.close();
      } catch (IOException e) {
        throw problem(e);
      }
    }
  }

  Block write(ByteWriter bytes) {
    try {
      Block block = reserve(bytes.size());
      ByteBuffer buffer = ByteBuffer.wrap(bytes.array(), 0, bytes.size());
      while (buffer.hasRemaining()) {
        file().write(buffer, block.position() + buffer.position());
      }
      return block;
    } catch (IOException e) {
      throw problem(e);
    }
  }

  byte[] read(Block block) {
    try {
      ByteBuffer buffer = ByteBuffer.allocate(block.length());
      while (buffer.hasRemaining()) {
        if (file().read(buffer, block.position() + buffer.position()) < 0) {
          throw new IOException("it is cut short");
        }
      }
      return buffer.array();
    } catch (IOException e) {
      throw problem(e);
    }
  }

  private synchronized Block reserve(int length) {
    size += length;
    return new Block(size - length, length);
  }

  private synchronized FileChannel file() throws IOException {
    if (file == null) {
      file =
          FileChannel.open(
              Files.createTempFile("lockstep-", ".digests"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    return file;
  }

  private static Problem problem(IOException failure) {
    return new Problem(
        "cannot keep row digests in the temporary folder " + System.getProperty("java.io.tmpdir"),
        failure.toString(),
        true);
  }
}
