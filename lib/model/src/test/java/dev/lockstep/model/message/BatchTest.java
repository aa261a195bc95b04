package dev.lockstep.model.message;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.model.Json;
import dev.lockstep.model.Problem;
import dev.lockstep.model.bytes.ByteWriter;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchTest {
  private static Batch parse(String fields) {
    return Batch.parse(
        ("{\"platform\":\"p\",\"table\":\"t\"" + fields.replace('\'', '"') + "}").getBytes(UTF_8));
  }

  @Test
  void readsTheFormsThatProducersSend() {
    assertThat(parse("")).isEqualTo(new Batch("p", "t", List.of(), null));
    assertThat(parse(",'slice':null,'batchId':null"))
        .isEqualTo(new Batch("p", "t", List.of(), null));
    assertThat(parse(",'slice':20270103,'batchId':7,'rowCount':5"))
        .isEqualTo(new Batch("p", "t", List.of("20270103"), "7"));
    assertThat(parse(",'slices':['a','b','a']").slices()).containsExactly("a", "b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ,'slcie':'a'                 | did you mean 'slice'
          ,'batch_id':'a'              | did you mean 'batchId'
          ,'slice':'a','slices':['b']  | not both
          ,'slices':[]                 | at least one
          ,'slices':[null]             | must hold text
          ,'slice':''                  | is empty
          ,'slice':'a\\u0000'          | control character
          ,'table':'u'                 | Duplicate Object property
          } {                          | not JSON
          """)
  void refusesWhatCouldBeMisread(String fields, String reason) {
    assertThatThrownBy(() -> parse(fields))
        .isInstanceOf(Problem.class)
        .hasMessageContaining(reason);
  }

  @Property(seed = "1")
  void anyBytesAreAnEventOrAProblem(@ForAll byte[] noise, @ForAll @IntRange(max = 40) int keep) {
    var bytes = new ByteWriter();
    bytes.put("{\"platform\":\"p\",\"table\":\"t\",\"slices\":[\"a\"]}".getBytes(UTF_8), 0, keep);
    bytes.put(noise, 0, noise.length);
    assertThatThrownBy(() -> Batch.parse(bytes.copy())).isInstanceOf(Problem.class);
  }

  @Test
  void whatLockstepWritesItReads() {
    var batch = new Batch("p", "数.t", List.of("a", "b"), "id");
    assertThat(Batch.parse(Json.write(batch).getBytes(UTF_8))).isEqualTo(batch);
  }
}
