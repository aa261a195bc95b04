package dev.lockstep.platforms.row;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.plan.Loose;
import dev.lockstep.model.plan.Scan;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads a text column's bytes in their charset, and loosens the text as its rules say. */
final class TextRules {
  private final Loose loose;
  private final CharsetDecoder decoder;

  TextRules(Scan.Field field) {
    loose = field.loose();
    decoder =
        Charset.forName(requireNonNullElse(field.column().charset(), UTF_8.name())).newDecoder();
  }

  Charset charset() {
    return decoder.charset();
  }

  @Nullable String apply(byte[] bytes, int offset, int length) throws CharacterCodingException {
    String text = decoder.decode(ByteBuffer.wrap(bytes, offset, length)).toString();
    if (loose.trim()) {
      text = StringUtils.strip(text, " ");
    }
    if (loose.ignoreCase()) {
      int[] lower = text.codePoints().map(Character::toLowerCase).toArray();
      text = new String(lower, 0, lower.length);
    }
    return loose.emptyIsNull() && text.isEmpty() ? null : text;
  }
}
