package dev.lockstep.platforms.file;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** A file as characters, and the wording of its faults. A byte-order mark overrules the charset. */
record TextFile(Path path, Charset charset) {
  /** Half a character, which no valid bytes give. */
  private static final int UNDECODED = 0xDFFF;

  /** Fails at bytes that are not in the charset. */
  Reader open() throws IOException {
    return open(CodingErrorAction.REPORT);
  }

  /** The detail may quote the file's values, which a {@link Problem}'s reason must not. */
  Problem fault(long line, String detail) {
    return new Problem("cannot read " + path + ", line " + line, detail);
  }

  /** For a failure of the reader, when the parser had come as far as this line. */
  Problem fault(long line, IOException failure) {
    if (failure instanceof CharacterCodingException) {
      return fault(
          undecodedLine(line),
          "its bytes are not "
              + charset
              + "; give the file's charset, as in --charset GB18030 or --charset windows-1252");
    }
    boolean damaged = gzipped() && !(failure instanceof FileSystemException);
    return fault(
        line,
        damaged ? "its gzip data is cut short or damaged (" + failure + ")" : failure.toString());
  }

  /** The decoder runs ahead of the parser, so the file is read again to find the line. */
  private long undecodedLine(long otherwise) {
    try (var lines = new BufferedReader(open(CodingErrorAction.REPLACE))) {
      return 1
          + lines.lines().takeWhile(it -> it.codePoints().noneMatch(c -> c == UNDECODED)).count();
    } catch (IOException | UncheckedIOException e) {
      return otherwise;
    }
  }

  private Reader open(CodingErrorAction onBadBytes) throws IOException {
    InputStream file = new BufferedInputStream(Files.newInputStream(path), 1 << 16);
    try {
      // The JDK's gzip takes a damaged second member for the end of the file.
      BOMInputStream bytes =
          BOMInputStream.builder()
              .setInputStream(
                  gzipped()
                      ? GzipCompressorInputStream.builder()
                          .setInputStream(file)
                          .setDecompressConcatenated(true)
                          .get()
                      : file)
              .setByteOrderMarks(
                  ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
              .get();
      CharsetDecoder decoder =
          (bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : charset).newDecoder();
      return new InputStreamReader(
          bytes,
          decoder
              .replaceWith(Character.toString(UNDECODED))
              .onMalformedInput(onBadBytes)
              .onUnmappableCharacter(onBadBytes));
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }

  private boolean gzipped() {
    return Names.fold(path.toString()).endsWith(".gz");
  }
}
