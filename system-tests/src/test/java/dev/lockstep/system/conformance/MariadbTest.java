package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.MysqlServer;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Server;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class MariadbTest extends MysqlConformance {
  @Test
  void emptyTextIsNotNullWhateverTheServersMode() {
    Database subject = subject().table("t", "id int, c char(3), v varchar(3)", "1,,;2,,~");
    Database reference = reference().table("t", "id int, c char(3), v varchar(3)", "1,,;2,~,~");
    String mode = subject.queryOne("select @@global.sql_mode");
    subject.execute("set global sql_mode = 'ORACLE,EMPTY_STRING_IS_NULL'");
    try {
      assertThat(bothWays(subject, reference, "t", "--key", "id").summary())
          .isEqualTo("1 row changed (c)");
    } finally {
      subject.execute("set global sql_mode = '" + mode + "'");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sslMode=trust", "useSSL=true"})
  void aUrlThatAsksForTlsIsNotServedWithoutIt(String option) {
    String url = subject().table("t", "id int", "1").url();
    assertThat(
            Product.run("diff", "--source", url + "&" + option, "--target", Product.alias(url), "t")
                .out())
        .contains("ssl not enabled in the server");
  }

  @Override
  public String lacks() {
    return "time_in_text, GB18030";
  }

  @Override
  public Server server() {
    return MysqlServer.MARIADB;
  }
}
