package dev.lockstep.model.config;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoginTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          jdbc:oracle:thin:scott/hunter2@db:1521:x                    | jdbc:oracle:thin:@db:1521:x
          jdbc:oracle:thin:scott/"a@hunter2"@//db:1521/sales          | jdbc:oracle:thin:@//db:1521/sales
          jdbc:oracle:thin:scott/hunter2@(DESCRIPTION=(HOST=db))      | jdbc:oracle:…
          jdbc:oracle:thin:@//db/sales?password=a@hunter2             | jdbc:oracle:…
          jdbc:sqlserver://db:1433;user=me@corp;password=hunter2;a=b  | jdbc:sqlserver://db:1433
          jdbc:sqlserver://db\\one;password={a;b=hunter2};encrypt=true | jdbc:sqlserver://db\\one
          jdbc:db2://db:50000/shop:user=me;password=a@hunter2;        | jdbc:db2://db:50000/shop
          jdbc:hive2://db:10000/dw;user=me;password=hunter2?a=b#c=d   | jdbc:hive2://db:10000/dw
          jdbc:hive2://db:10000/;principal=hive/db@CORP;pwd=hunter2   | jdbc:hive2://db:10000/
          jdbc:teradata://db/USER=u,PASSWORD=hunter2,TMODE=ANSI       | jdbc:teradata://db
          jdbc:teradata://db/USER=u,PASSWORD='a,b=hunter2'            | jdbc:teradata://db
          jdbc:teradata://db/LOGMECH=LDAP,LOGDATA=me@@hunter2         | jdbc:teradata://db
          jdbc:trino://db:8443/hive/dw?user=me&password=hunter2&SSL=1 | jdbc:trino://db:8443/hive/dw
          jdbc:trino://db:8443?extraCredentials=key:a;hunter2         | jdbc:trino://db:8443
          jdbc:h2:tcp://db:9092/mem:a;USER=sa;PASSWORD=hunter2        | jdbc:h2:tcp://db:9092/mem:a
          jdbc:h2:./data/shop;PASSWORD=hunter2                        | jdbc:h2:./data/shop
          jdbc:duckdb:md:shop?motherduck_token=hunter2                | jdbc:duckdb:md:shop
          """)
  void aSecretIsNeitherShownNorQuoted(String url, String address) {
    var login = new Login(url, null, null);
    assertThat(login.standsBeforeHost()).isFalse();
    assertThat(login.address()).isEqualTo(address);
    assertThat(login.scrub("bad URL " + url + ": what is 'hunter2'?"))
        .isEqualTo("bad URL " + address + ": what is '***'?");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "data/t.csv",
        "my export.csv",
        "/lake/day=2027-01-03/part-0.parquet",
        "jdbc:duckdb:",
        "jdbc:duckdb:data/my shop.duckdb",
        "jdbc:sqlite:/srv/shop.db"
      })
  void aFileIsShownAsItIs(String path) {
    assertThat(new Login(path, null, null).address()).isEqualTo(path);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"db/USER=u,PASSWORD=hunter2", "jdbc:x://u:a;b=hunter2@db", "jdbc:h2:u/hunter2@db"})
  void whatOnlyLooksLikeAnAddressIsNotShown(String url) {
    assertThat(new Login(url, null, null).address()).endsWith("…");
  }

  @Test
  void theParametersAfterASecretStayReadable() {
    assertThat(
            new Login("jdbc:sqlserver://db;password=x;databaseName=shop", null, null)
                .scrub("no database shop"))
        .isEqualTo("no database shop");
  }
}
