package dev.lockstep.platforms.teradata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.plan.Column;
import dev.lockstep.platforms.engine.Engine;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TeradataEngineTest {
  private final Engine engine = new TeradataEngine();

  @Test
  void aMissingDriverSaysHowToGetIt() {
    assertThatThrownBy(() ->
            engine.connect(PlatformConfig.ofUrl("td", "jdbc:teradata://127.0.0.1/DBS_PORT=1")))
        .hasMessageContaining("put the jar of com.teradata.jdbc:terajdbc from Maven Central in");
  }

  @Test
  void aRejectionBehindTheDriversOwnErrorIsSeen() {
    var failure = new SQLException("Login failure", "08S01", 1000);
    assertThat(engine.passing(failure)).isTrue();

    failure.setNextException(
        new SQLException("The UserId, Password or Account is invalid.", "28000", 8017));

    assertThat(engine.rejectsLogin(failure)).isTrue();
    assertThat(engine.passing(failure)).isFalse();
  }

  /** A sort with no known values would be trusted without a trial. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "I1", "I2", "I", "I8", "D", "N", "F", "CF", "CV", "CO", "BF", "BV", "BO", "JN", "DA", "AT",
        "TZ", "TS", "SZ", "PD", "PS", "YM", "DS", "SC"
      })
  void everyReadableTypeHasKnownValues(String code) {
    List<String> tried =
        TeradataKnown.all(true, true).stream().map(it -> engine.sort(it.column())).toList();

    for (int digits : List.of(9, -128)) {
      for (int charType : List.of(1, 2)) {
        Column column = new TeradataTypes.Help("c", code, 8, digits, 0, charType).column();
        assertThat(tried)
            .contains(
                engine.sort(column),
                engine.sort(column.withCharset(engine.takesAnyByte(column) ? "GBK" : null)));
      }
    }
  }
}
