package dev.lockstep.platforms.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One flat object a line, of strings and nulls. */
final class JsonLines implements Lines {
  private final com.fasterxml.jackson.core.JsonGenerator out;
  private final List<String> names;

  JsonLines(Path file, List<String> names) throws IOException {
    this.names = names;
    out =
        new com.fasterxml.jackson.core.JsonFactory()
            .setRootValueSeparator(null)
            .createGenerator(Files.newBufferedWriter(file, UTF_8));
  }

  @Override
  public void add(List<@Nullable String> cells) throws IOException {
    out.writeStartObject();
    for (int i = 0; i < cells.size(); i++) {
      out.writeStringField(names.get(i), cells.get(i));
    }
    out.writeEndObject();
    out.writeRaw('\n');
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
