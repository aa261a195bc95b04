package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** GaussDB's own types, against PostgreSQL's. */
interface GaussValues extends Subject {
  @Test
  default void itsOwnTypesAreTheirValues() {
    String rows = "1,255,中 ,a,00ff,fe,2027-01-03 10:01:00;2,~,~,~,~,~,~;";
    Database subject =
        subject()
            .table(
                "t",
                "id int, n tinyint, v nvarchar2(9), c clob, r raw, b blob, at smalldatetime",
                rows + "3,0,x,x,00,00,1969-12-31 23:59:00");
    Database reference =
        reference()
            .table(
                "t",
                "id int, n int, v text, c text, r bytea, b bytea, at timestamp",
                rows + "3,1,X,x ,,0000,1969-12-31 23:59:01");
    Verdict verdict = bothWays(subject, reference, "t", "--key", "id");
    assertThat(verdict.rows().equal()).isEqualTo(2);
    assertThat(verdict.differences())
        .singleElement()
        .extracting(Verdict.Difference::columns)
        .isEqualTo(
            Map.of(
                "n", new Verdict.Change("0", "1"),
                "v", new Verdict.Change("x", "X"),
                "c", new Verdict.Change("x", "x "),
                "r", new Verdict.Change("\\x00", "\\x"),
                "b", new Verdict.Change("\\x00", "\\x0000"),
                "at", new Verdict.Change("1969-12-31 23:59:00", "1969-12-31 23:59:01")));
  }
}
