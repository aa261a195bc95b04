package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.Product;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A rule loosens what it names, by every method, and no more than that. */
interface RuleConformance extends Subject {
  @Test
  default void eachRuleForgivesItsOwnDifferenceAlone() {
    String columns =
        "id int, t varchar(9), c varchar(9), e varchar(9), n decimal(9,4), \"at\" timestamp(6)";
    Database subject =
        subject()
            .table(
                "t",
                columns,
                "1, a ,ÉİΣx,,-2.345,1969-12-31 23:59:58.9;2,  ,x,~,99999.9949,2027-01-03"
                    + " 10:00:00;3,a\t,é, ,100,2027-01-03 10:00:00.999;4,A,x ,~,~,~");
    Database reference =
        reference()
            .table(
                "t",
                columns,
                "1,a,éiσX,~,-2.35,1969-12-31 23:59:58;2,,X,,99999.99,2027-01-03"
                    + " 10:00:00.5;3,a,e,~,1,2027-01-03 10:00:01;4,a,x,~,~,~");
    Verdict verdict =
        bothWays(
            subject,
            reference,
            "t",
            "--key",
            "id",
            "--trim",
            "t",
            "--ignore-case",
            "c",
            "--empty-is-null",
            "e",
            "--scale",
            "n=2",
            "--precision",
            "type:time=second");
    assertThat(verdict.differences())
        .extracting(difference -> difference.key().get("id") + difference.columns().keySet())
        .containsExactly("3[t, c, e, n, at]", "4[t, c]");
    assertThat(verdict.notes())
        .contains("compared with trim: t", "compared with precision second: at");
  }

  @Test
  default void aLoosenedKeyMayRepeat() {
    Verdict verdict =
        Product.verdict(
            subject().table("t", "k char(5), v int", "a,1; A,2;b,3"),
            reference().table("t", "k varchar(5), v int", "a ,2;A,1;B,3"),
            "t",
            "--key",
            "k",
            "--trim",
            "type:text",
            "--ignore-case",
            "type:text");
    assertThat(verdict.summary())
        .isEqualTo("3 rows equal; the key (k) is not unique: it repeats in 1 source row");
  }

  @Test
  default void eachSideMayReadAnExpression() {
    Verdict verdict =
        Product.verdict(
            subject()
                .table("t", "id int, cents int, code varchar(9)", "1,150,x;2,-1,y;3,7,z;4,0,z"),
            reference()
                .table(
                    "t",
                    "id int, amount decimal(9,2), code text",
                    "1,1.5,c-x;2,0.01,c-y;3,0.07,c-z"),
            "t",
            "--key",
            "id",
            "--rename",
            "cents=amount",
            "--source-sql",
            "cents=cast(cents as decimal(9,0)) * cast(0.01 as decimal(2,2)) -- in dollars",
            "--target-sql",
            "code=substr(code, 3)",
            "--where",
            "id < 4");
    assertThat(verdict.differences())
        .as(verdict::summary)
        .extracting(Verdict.Difference::columns)
        .containsExactly(Map.of("cents", new Verdict.Change("-0.01", "0.01")));
  }

  @Test
  default void floatsCanBeSkippedOrGivenATolerance() {
    Database subject = subject().table("t", "id int, f float8, n int", "1,100,1;2,1,2");
    Database reference = reference().table("t", "id int, f float8, n int", "1,104,1;2,1,2");
    Verdict skipped = Product.verdict(subject, reference, "t", "--exclude", "type:float");
    assertThat(skipped.status()).isEqualTo(Status.GREEN);
    assertThat(skipped.notes()).containsExactly("excluded by type or by the platform: f");
    assertThat(Product.verdict(subject, reference, "t", "--tolerance", "type:float=5%").summary())
        .isEqualTo("2 rows equal; 1 row equal only within the tolerance of f (5%)");
  }
}
