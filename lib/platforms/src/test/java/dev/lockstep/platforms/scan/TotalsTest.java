package dev.lockstep.platforms.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TotalsTest {
  @Property(seed = "1", tries = 300)
  void aSumLosesNothing(@ForAll List<Long> integers, @ForAll List<Long> doubleBits) {
    var sum = new ExactSum();
    BigDecimal expected = BigDecimal.ZERO;
    for (long integer : integers) {
      int scale = Math.floorMod(integer, 3);
      sum.add(integer, scale);
      expected = expected.add(BigDecimal.valueOf(integer, scale));
    }
    for (long bits : doubleBits) {
      double real = Double.longBitsToDouble(bits % 2 == 0 ? bits : Long.reverse(bits));
      if (Double.isFinite(real)) {
        sum.add(real);
        expected = expected.add(new BigDecimal(real));
      }
    }
    assertThat(sum.total()).isEqualByComparingTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "a, UTF-8, 2491710610",
    "中国, UTF-8, 1004201695",
    "中国, GB18030, 66934228",
    "'', UTF-8, 1583707451"
  })
  void xorMd5GivesTheClassicValues(String text, String charset, long expected) {
    byte[] utf8 = text.getBytes(UTF_8);
    assertThat(new XorMd5(charset).of(utf8, 0, utf8.length)).isEqualTo(expected);
  }
}
