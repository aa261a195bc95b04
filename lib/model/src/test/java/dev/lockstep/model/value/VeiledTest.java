package dev.lockstep.model.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.Ids;
import dev.lockstep.model.bytes.ByteReader;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VeiledTest {
  private static Value token(double number, Tolerance noise) {
    return new Value.Text(
        "[masked "
            + Veiled.cells(
                new Value.Real(number),
                noise,
                cell -> new ByteReader(Ids.digest("MD5").digest(cell.getBytes(UTF_8))).getLong())
            + HexFormat.of().toHexDigits(Double.doubleToLongBits(number))
            + "]");
  }

  /** Within a thousandth of the edge, only a wrong yellow is ruled out. */
  @Property(seed = "1", tries = 5000)
  void tokensAreNearWhenTheirNumbersAre(@ForAll long seed, @ForAll boolean single) {
    var random = new SplittableRandom(seed);
    Tolerance noise = single ? Tolerance.SINGLE_NOISE : Tolerance.DOUBLE_NOISE;
    double a = random.nextDouble(-1, 1) * Math.pow(10, random.nextInt(-300, 300));
    double noises = random.nextDouble(-5, 5);
    double b = a * (1 + noises * noise.amount().doubleValue());
    boolean near = noise.accepts(token(a, noise), token(b, noise));
    if (near || Math.abs(noises) < 0.999) {
      assertThat(near).isEqualTo(noise.accepts(new Value.Real(a), new Value.Real(b)));
    }
    if (near) {
      assertThat(Veiled.marks(token(a, noise)))
          .containsAnyElementsOf(Veiled.marks(token(b, noise)));
    }
    assertThat(noise.accepts(token(a, noise), token(-a, noise))).isFalse();
  }

  @Property(seed = "1", tries = 5000)
  void aStatedToleranceHoldsUpToItsEdge(
      @ForAll @IntRange(min = -2000, max = 2000) int tens,
      @ForAll @IntRange(min = -12, max = 12) int steps,
      @ForAll boolean relative) {
    Tolerance tolerance = Tolerance.parse(relative ? "5%" : "0.05");
    BigDecimal source = BigDecimal.valueOf(tens * 10L);
    double a = source.doubleValue();
    double b =
        source
            .add(BigDecimal.valueOf(steps, 2).multiply(relative ? source : BigDecimal.ONE))
            .doubleValue();
    assertThat(tolerance.accepts(token(a, tolerance), token(b, tolerance)))
        .isEqualTo(Math.abs(steps) <= 5 || a == b);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, Double.NaN, Double.POSITIVE_INFINITY})
  void someAreNearNothingElse(double number) {
    Tolerance noise = Tolerance.DOUBLE_NOISE;
    for (double other : new double[] {Double.MIN_VALUE, Double.MAX_VALUE}) {
      assertThat(noise.accepts(token(number, noise), token(other, noise))).isFalse();
    }
  }
}
