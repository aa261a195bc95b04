package dev.lockstep.platforms.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.plan.Column;
import dev.lockstep.platforms.engine.Known;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;

/** The encoding in which a database stores its text, by the server's name for it. */
record Encoding(String name) {
  static final Encoding UTF8 = new Encoding("UTF8");

  /** The known texts that it can hold. Any other would fail the query that it stood in. */
  List<String> texts() {
    if (stores(UTF_8.name())) {
      return Known.UNICODE_OR_EMPTY;
    }
    var encoder =
        (Charset.isSupported(name) ? Charset.forName(name) : StandardCharsets.US_ASCII)
            .newEncoder();
    return Stream.concat(Known.UNICODE_OR_EMPTY.stream(), Stream.of("ÀÉ", "Ж"))
        .filter(encoder::canEncode)
        .toList();
  }

  /** Whether stored text has the bytes that it has in a charset. SQL_ASCII keeps what was sent. */
  boolean stores(String charset) {
    return name.matches(charset.equals(Column.GB18030) ? "GBK|GB18030" : "UTF8|SQL_ASCII");
  }
}
