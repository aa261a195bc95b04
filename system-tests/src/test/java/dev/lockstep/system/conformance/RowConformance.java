package dev.lockstep.system.conformance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.standalone.embedded.Ports;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Server;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Keys, names and failures. */
interface RowConformance extends Subject {
  @Test
  default void findsAChangedAMissingAndAnExtraRow() {
    IntFunction<String> row = n -> n + ",w" + n + "," + n + ".25";
    String columns = "id int, word varchar(9), amount decimal(9,2)";
    Database subject =
        subject().table("t", columns, IntStream.range(0, 1500).mapToObj(row).collect(joining(";")));
    Database reference =
        reference()
            .table("t", columns, IntStream.rangeClosed(1, 1500).mapToObj(row).collect(joining(";")))
            .execute("update t set amount = -amount where id = 77");
    Verdict verdict = bothWays(subject, reference, "t", "--key", "id");
    assertThat(verdict.summary()).isEqualTo("1 row changed (amount), 1 missing, 1 extra");
    assertThat(Subject.keys(verdict))
        .containsExactly("CHANGED [77]", "ONLY_SOURCE [0]", "ONLY_TARGET [1500]");
    assertThat(verdict.columns())
        .extracting(Verdict.ColumnResult::status)
        .containsExactly(Status.GREEN, Status.GREEN, Status.RED);
    assertThat(Product.verdict(subject, subject, "t").status()).isEqualTo(Status.GREEN);
    assertThat(
            bothWays(subject, reference, "t", "--where", "id between 1 and 50 -- a comment")
                .rows()
                .equal())
        .isEqualTo(50);
  }

  @Test
  default void aCompositeKeyMayHoldNulls() {
    String columns = "a int, b varchar(9), v int";
    Verdict verdict =
        bothWays(
            subject().table("t", columns, "1,~,1;1,,1;~,~,1;2,x,1"),
            reference().table("t", columns, "1,~,2;1,,1;~,~,3;2,X,1"),
            "t",
            "--key",
            "b,a");
    assertThat(Subject.keys(verdict))
        .containsExactly(
            "CHANGED [null, null]",
            "CHANGED [null, 1]",
            "ONLY_SOURCE [x, 2]",
            "ONLY_TARGET [X, 2]");
  }

  @Test
  default void underARepeatedKeyIdenticalRowsPairFirst() {
    Database subject =
        subject()
            .table("t", "id int, v int", "1,1;1,2;1,2;1,3")
            .table("same", "id int, v int", "-33,1;-33,1;-34,1;31,1;~,2;~,2");
    Database reference =
        reference()
            .table("t", "id int, v int", "1,2;1,9;1,1")
            .table("same", "id int, v int", "-33,1;-33,1;-34,1;31,1;~,2;~,2");
    assertThat(bothWays(subject, reference, "t", "--key", "id").rows())
        .isEqualTo(new Verdict.RowCounts(4, 3, 2, 1, 1, 0, true));
    for (String where : List.of("id is not null", "v = 2")) {
      assertThat(bothWays(subject, reference, "same", "--key", "id", "--where", where).summary())
          .endsWith(" rows equal; the key (id) is not unique: it repeats in 1 source row");
    }
    assertThat(bothWays(subject, reference, "same").status()).isEqualTo(Status.GREEN);
  }

  @Test
  default void withNoKeyRowsAreAMultiset() {
    Verdict verdict =
        bothWays(
            subject().table("t", "a int, b text", "1,x;1,x;1,x;2,y"),
            reference().table("t", "a int, b text", "1,x;2,y;2,y;2,y"),
            "t");
    assertThat(Subject.keys(verdict))
        .containsExactly(
            "ONLY_SOURCE [1, x]", "ONLY_SOURCE [1, x]", "ONLY_TARGET [2, y]", "ONLY_TARGET [2, y]");
  }

  @Test
  default void textThatMovesBetweenColumnsIsSeen() {
    String columns = "id int, a text, b text";
    assertThat(
            bothWays(
                    subject().table("t", columns, "1,78,9;2,p|,q;3,p,~;4,,~"),
                    reference().table("t", columns, "1,7,89;2,p,|q;3,~,p;4,~,"),
                    "t",
                    "--key",
                    "id")
                .rows()
                .changed())
        .isEqualTo(4);
  }

  @Test
  default void namesMayBeAwkwardAndInAnotherCase() {
    Database subject =
        subject()
            .table(
                "\"order\"", "\"select\" int, \"a-b?\" int, \"x\"\"y\" int, \"金额\" int", "1,2,3,4");
    Database reference =
        reference()
            .table(
                "\"ORDER\"", "\"金额\" int, \"X\"\"Y\" int, \"a-b?\" int, \"SELECT\" int", "5,3,2,1");
    assertThat(bothWays(subject, reference, "Order", "--key", "Select").summary())
        .isEqualTo("1 row changed (金额)");
  }

  @Test
  default void aPatternComparesEachTableOfASchema() {
    Database subject =
        subject()
            .table("a1", "v int", "1")
            .table("a2", "v int", "1")
            .table("a3", "v int", "")
            .table("b", "v int", "1");
    Database reference = reference().table("a1", "v int", "1").table("a3", "v int", "");
    assertThat(Product.diff(subject, reference, "a*", "--json").verdicts())
        .extracting(Verdict::check, Verdict::status)
        .containsExactly(
            tuple("a1", Status.GREEN), tuple("a2", Status.RED), tuple("a3", Status.GREEN));
  }

  @Test
  default void aFailureIsAnErrorAndNeverZeroRows() {
    Database subject = subject().table("orders", "id int", "1");
    Database reference = reference().table("orders", "id int, other int", "");
    assertThat(Product.verdict(subject, reference, "ordres", "orders").summary())
        .contains("there is no table ordres")
        .endsWith("(did you mean 'orders'?)");
    Verdict failed = Product.verdict(subject, reference, "orders", "--where", "other = 1");
    assertThat(failed.status()).isEqualTo(Status.ERROR);
    assertThat(failed.rows()).isNull();
    assertThat(failed.error().detail()).contains("other");
  }

  @Test
  default void aServerThatIsDownIsNamed() {
    Database reference = reference().table("t", "id int", "");
    String down = subject().url().replaceFirst(":\\d+/", ":" + Ports.any() + "/");
    Product.Outcome outcome =
        Product.run("diff", "--source", down, "--target", reference.url(), "t");
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out() + outcome.err())
        .hasLineCount(1)
        .contains("refused")
        .doesNotContain(Server.PASSWORD);
  }
}
