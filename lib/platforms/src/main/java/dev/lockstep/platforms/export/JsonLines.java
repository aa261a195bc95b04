package dev.lockstep.platforms.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;

/** One flat object a line, of strings and nulls. */
final class JsonLines implements Lines {
  private final JsonGenerator out;
  private final List<String> names;

  JsonLines(Path file, List<String> names) throws IOException {
    this.names = names;
    out =
        JsonFactory.builder()
            .rootValueSeparator("")
            .build()
            .createGenerator(ObjectWriteContext.empty(), Files.newBufferedWriter(file, UTF_8));
  }

  @Override
  public void add(List<@Nullable String> cells) throws IOException {
    try {
      out.writeStartObject();
      for (int i = 0; i < cells.size(); i++) {
        out.writeStringProperty(names.get(i), cells.get(i));
      }
      out.writeEndObject().writeRaw('\n');
    } catch (JacksonIOException e) {
      throw e.getCause();
    }
  }

  @Override
  public void close() throws IOException {
    try {
      out.close();
    } catch (JacksonIOException e) {
      throw e.getCause();
    }
  }
}
