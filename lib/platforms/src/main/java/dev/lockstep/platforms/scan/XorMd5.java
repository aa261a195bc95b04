package dev.lockstep.platforms.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.Ids;
import dev.lockstep.model.bytes.ByteReader;
import java.nio.charset.Charset;
import java.security.MessageDigest;

/** The classic warehouse checksum of a text: its MD5, cut into four 32-bit pieces and XORed. */
final class XorMd5 {
  private final MessageDigest md5 = Ids.digest("MD5");
  private final Charset charset;

  XorMd5(String charset) {
    this.charset = Charset.forName(charset);
  }

  long of(byte[] utf8, int offset, int length) {
    if (charset.equals(UTF_8)) {
      md5.update(utf8, offset, length);
    } else {
      md5.update(new String(utf8, offset, length, UTF_8).getBytes(charset));
    }
    var digest = new ByteReader(md5.digest());
    long halves = digest.getLong();
    halves ^= digest.getLong();
    return Integer.toUnsignedLong((int) (halves ^ (halves >>> Integer.SIZE)));
  }
}
