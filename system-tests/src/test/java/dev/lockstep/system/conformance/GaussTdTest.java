package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.MysqlServer;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.StandInServer;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class GaussTdTest implements ValueConformance, GaussValues {
  @Override
  public StandInServer server() {
    return StandInServer.DWS_TD;
  }

  @Override
  public Way way() {
    return Way.SUBJECT_IN_SQL;
  }

  /** Those that this mode and its options bear on. */
  @Override
  public Stream<TypeCase> typeCases() {
    return ValueConformance.super
        .typeCases()
        .filter(type -> type.type().matches(".*char.*|float8|date|decimal.12.*"));
  }

  @Test
  void aScanIsNotBlindToCaseAndKeepsTheOtherOptions() {
    Database subject =
        subject()
            .execute("create view t as select current_setting('behavior_compat_options') as v");
    assertThat(
            bothWays(subject, reference().table("t", "v text", "bpchar_text_without_rtrim"), "t")
                .status())
        .isEqualTo(Status.GREEN);
    assertThat(Product.run("doctor", subject.url()).out())
        .contains("mode: TD, with", "shipping: convert_to", "hashed in GB18030")
        .doesNotContain("empty_is_null");
  }

  /** As Teradata's are, MySQL's latin1 columns are filled with the bytes of GBK. */
  @Test
  void textIsHashedInGb18030AgainstGbkBytes() {
    Database legacy =
        MysqlServer.MARIADB
            .database()
            .with(Streaming.FORBID)
            .execute(
                "create table t (id int, v varchar(9) character set latin1)",
                "insert into t values (1, x'd6d0b9fa'), (2, x'd6d0'), (3, ''), (4, null)");
    Verdict verdict =
        Product.verdict(
            legacy,
            subject().with(Streaming.FORBID).table("t", "id int, v text", "1,中国;2,国;3,;4,~"),
            "t",
            "--key",
            "id",
            "--charset",
            "v=GBK");
    assertThat(verdict.differences())
        .as(verdict::summary)
        .extracting(Verdict.Difference::columns)
        .containsExactly(Map.of("v", new Verdict.Change("中", "国")));
    assertThat(server().statements("\"public\".\"t\"")).anyMatch(sql -> sql.contains("'GB18030'"));
  }
}
