package dev.lockstep.system.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.verdict.CauseKind;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Up;
import org.junit.jupiter.api.Test;

/** Tables whose rows or columns change between the two batches. */
class ChangingTablesTest extends Pipeline {
  @Override
  String[] checks() {
    return new String[] {
      Up.check("moved", BY_DAY),
      Up.check("drift", BY_DAY),
      Up.check("overtaken", ""),
      Up.check("misfit", "key: id"),
      Up.check("newborn", BY_DAY)
    };
  }

  @Test
  void aTableThatMovedIsNotMeasuredAgain() {
    up.onBoth(days("moved"));
    up.source.execute("update moved set amount = 0 where id <= 60");
    kafka.announce("old", "moved", MONDAY);
    kafka.awaitMeasured("old", "moved", 1);
    up.source.execute("update moved set amount = 3.75 where id = 3");
    kafka.announce("new", "moved", MONDAY);
    Verdict verdict = kafka.verdict("moved", 1);
    assertThat(verdict.status()).isEqualTo(Status.RED);
    assertThat(verdict.rows().exact()).isFalse();
    assertThat(verdict.causes())
        .extracting(Verdict.Cause::kind)
        .containsExactly(CauseKind.DATA_CHANGED);
    assertThat(verdict.differences())
        .extracting(difference -> difference.key().get("id"))
        .isNotEmpty()
        .doesNotContain("3");
  }

  @Test
  void aNewColumnIsNeverLeftUnchecked() {
    up.onBoth(days("drift"));
    up.announceBoth("drift", MONDAY);
    assertThat(kafka.verdict("drift", 1).status()).isEqualTo(Status.GREEN);

    up.source.execute("alter table drift add note text default 'a'");
    kafka.announce("old", "drift", MONDAY);
    assertThat(kafka.verdict("drift", 2).summary())
        .isEqualTo("100 rows equal; the target lacks note");

    up.target.execute("alter table drift add note text default 'b'");
    kafka.announce("new", "drift", MONDAY);
    Verdict verdict = kafka.verdict("drift", 3);
    assertThat(verdict.summary()).isEqualTo("100 rows changed (note); value-mapping");
    assertThat(verdict.notes())
        .singleElement()
        .asString()
        .startsWith("the source was measured again");
  }

  @Test
  void aWholeTableIsNeverMeasuredForABatchThatALaterOneReplaced() {
    up.onBoth(days("overtaken"));
    kafka.announce("old", "overtaken", MONDAY);
    kafka.awaitMeasured("old", "overtaken", 1);
    up.source.execute("alter table overtaken add note text; update overtaken set amount = 0");
    kafka.announce("old", "overtaken", TUESDAY);
    kafka.awaitMeasured("old", "overtaken", 2);
    up.target.execute("alter table overtaken add note text");
    kafka.announce("new", "overtaken", MONDAY);
    assertThat(kafka.verdict("overtaken", 1))
        .extracting(Verdict::slice, Verdict::summary)
        .containsExactly(
            MONDAY, "a later batch changed overtaken on old before this one could be measured");
  }

  @Test
  void aRuleThatOneTableBreaksIsForgottenWhenThatIsPutRight() {
    up.onBoth(days("misfit"));
    up.target.execute("alter table misfit rename id to code");
    kafka.announce("old", "misfit", MONDAY);
    assertThat(kafka.verdict("misfit", 1).summary())
        .startsWith("key: there is no column id in misfit on new");
    kafka.awaitMeasured("old", "misfit", 1);
    up.source.execute("delete from misfit");
    up.target.execute("alter table misfit rename code to id");
    kafka.announce("new", "misfit", MONDAY);
    assertThat(kafka.verdict("misfit", 2).summary()).isEqualTo("300 rows equal");
  }

  @Test
  void aSideIsMeasuredBeforeTheOthersTableExists() {
    up.source.execute(days("newborn"));
    kafka.announce("old", "newborn", MONDAY);
    kafka.awaitMeasured("old", "newborn", 1);
    up.source.execute("delete from newborn");
    up.target.execute(days("newborn"));
    kafka.announce("new", "newborn", MONDAY);
    assertThat(kafka.verdict("newborn", 1).summary()).isEqualTo("100 rows equal");
  }
}
