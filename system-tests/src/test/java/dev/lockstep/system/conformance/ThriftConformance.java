package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.verdict.Status;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.Product;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** What Hive and Spark share beyond the suite. */
abstract class ThriftConformance implements LakeConformance {
  @Override
  public boolean has(String type) {
    return !type.matches("uuid|time\\(6\\)|json");
  }

  @Override
  public String lacks() {
    return "";
  }

  @Override
  public String structure() {
    return "array(1)";
  }

  @Override
  public String numbers() {
    return "select cast(a.pos as bigint) * 1000 + b.pos + 1 as n from (select"
        + " posexplode(split(space(499), ' '))) a cross join (select"
        + " posexplode(split(space(999), ' '))) b";
  }

  @Override
  public void damage(Database database, String day) throws IOException {
    LakeConformance.overwrite(server().folder(), database.name() + ".db/t/day=" + day);
  }

  @Test
  void arraysMapsAndStructsCompareByStructureWhereRowsMayTravel() {
    Database subject =
        subject()
            .execute(
                "create table t as select array(1, null) a, map('y', 2.50, 'x', 1) m,"
                    + " named_struct('n', cast(null as int), 's', 'a\"\\\\') r, array(unhex('00'))"
                    + " blobs");
    Database reference =
        reference()
            .execute(
                "create table t as select array[1, null] a, '{\"x\":1,\"y\":2.5}'::jsonb m,"
                    + " '{\"n\":null,\"s\":\"a\\\"\\\\\"}'::json r, array['\\x00'::bytea] blobs");
    assertThat(Product.verdict(subject, reference, "t").summary())
        .isEqualTo(
            "1 row equal; blobs was not compared: it is array<binary> on the source and bytea[] on"
                + " the target");
  }

  @Test
  void aCommentOfSeveralLinesHidesNoColumn() {
    Database subject =
        subject().execute("create table t (a int comment 'one\\n\\n# two\\tthree', b int)");
    assertThat(Product.verdict(subject, reference().table("t", "a int, b int", ""), "t").status())
        .isEqualTo(Status.GREEN);
  }

  @Test
  void aVariableInASliceStaysText() {
    Database subject = subject().execute("create table t as select concat('$', '{env:HOME}') as s");
    assertThat(rowsBySlice(subject, "${env:HOME}")).containsExactly(1L);
  }
}
