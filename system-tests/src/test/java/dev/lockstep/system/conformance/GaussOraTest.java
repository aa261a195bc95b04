package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.StandInServer;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * In ORA mode no table holds empty text, so where the suite has it, it is NULL or a CHAR of blanks.
 */
@Tag("slow")
class GaussOraTest extends StandInConformance implements GaussValues {
  @Override
  public StandInServer server() {
    return StandInServer.DWS_ORA;
  }

  @Override
  public Stream<TypeCase> typeCases() {
    return super.typeCases()
        .map(type ->
            new TypeCase(
                type.type(),
                type.values().stream()
                    .filter(value -> !value.isEmpty())
                    .map(value -> type.type().equals("date") ? value + " 00:00:00" : value)
                    .toList()));
  }

  @Test
  @Override
  public void aCompositeKeyMayHoldNulls() {
    String columns = "a int, b char(9), v int";
    Verdict verdict =
        bothWays(
            subject().table("t", columns, "1,~,1;1, ,1;~,~,1"),
            reference().table("t", columns, "1,~,2;1, ,1;~,~,3"),
            "t",
            "--key",
            "b,a");
    assertThat(Subject.keys(verdict)).containsExactly("CHANGED [null, null]", "CHANGED [null, 1]");
  }

  @Test
  void emptyTextDiffersFromTheNullThatItBecameUnlessTheRuleIsSet() {
    String columns = "id int, v varchar(9), c char(3)";
    Database subject = subject().table("t", columns, "1,,a;2,a, ;3,a,~;4, , ");
    Database reference = reference().table("t", columns, "1,,a;2,a,;3,a,;4,~,~");
    assertThat(Subject.keys(bothWays(subject, reference, "t", "--key", "id")))
        .containsExactly("CHANGED [1]", "CHANGED [3]", "CHANGED [4]");
    assertThat(
            Subject.keys(
                bothWays(subject, reference, "t", "--key", "id", "--empty-is-null", "type:text")))
        .containsExactly("CHANGED [4]");
    assertThat(
            bothWays(
                    subject,
                    reference,
                    "t",
                    "--key",
                    "id",
                    "--empty-is-null",
                    "type:text",
                    "--trim",
                    "type:text")
                .status())
        .isEqualTo(Status.GREEN);
    assertThat(Product.run("doctor", subject.url()).out())
        .contains("gaussdb: ", "mode: ORA, with hide_tailing_zero", "empty_is_null");
  }

  @Test
  void whatIsTrimmedToNothingIsNotNull() {
    Verdict verdict =
        bothWays(
            server().database().table("t", "id int, v text", "1, ;2, ;3,~").with(Streaming.FORBID),
            reference().table("t", "id int, v text", "1,;2,~;3,~"),
            "t",
            "--key",
            "id",
            "--trim",
            "v");
    assertThat(verdict.differences())
        .extracting(Verdict.Difference::columns)
        .containsExactly(Map.of("v", new Verdict.Change("", null)));
  }

  @Test
  void rowsWithNothingButFloatsHaveAKeyToo() {
    assertThat(
            bothWays(
                    subject().table("t", "f float8", "0;~"),
                    reference().table("t", "f float8", "0;0"),
                    "t")
                .status())
        .isEqualTo(Status.RED);
  }
}
