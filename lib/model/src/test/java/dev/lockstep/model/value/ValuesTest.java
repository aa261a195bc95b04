package dev.lockstep.model.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.model.Problem;
import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Slice;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValuesTest {
  @Provide
  Arbitrary<BigDecimal> decimals() {
    return Combinators.combine(
            Arbitraries.bigIntegers()
                .between(BigInteger.TEN.pow(30).negate(), BigInteger.TEN.pow(30)),
            Arbitraries.integers().between(-5, 25))
        .as(BigDecimal::new);
  }

  private static byte[] cell(BigDecimal number) {
    var out = new ByteWriter();
    Cells.putNumber(out, number);
    return out.copy();
  }

  @Property(seed = "1")
  void aNumberHasOneCellWhateverItsScale(
      @ForAll("decimals") BigDecimal number, @ForAll @IntRange(max = 20) int zeros) {
    assertThat(cell(number.setScale(number.scale() + zeros))).isEqualTo(cell(number));
    assertThat(Cells.read(new ByteReader(cell(number)), Kind.NUMBER).finite())
        .isEqualByComparingTo(number);
  }

  @Property(seed = "1")
  void aDoubleIsShownSoThatItReadsBack(@ForAll long bits) {
    double number = Double.longBitsToDouble(Long.reverse(bits)) + 0.0;
    assertThat(Double.valueOf(Numbers.show(number))).isEqualTo(Double.valueOf(number));
  }

  @Test
  void longValuesThatDifferInTheMiddleAreShownDifferently() {
    Function<String, String> shown =
        middle -> {
          var cell = new ByteWriter();
          byte[] text = ("数".repeat(5000) + middle + "据".repeat(5000)).getBytes(UTF_8);
          Cells.putBytes(cell, text, 0, text.length);
          var out = new ByteWriter();
          Cells.abridge(cell.array(), 0, cell.size(), Kind.TEXT, out);
          return Cells.read(new ByteReader(out.copy()), Kind.TEXT).show(Kind.TEXT);
        };
    assertThat(shown.apply("a"))
        .matches("数+…\\[30001 bytes, SHA-256 \\w{16}]…据+")
        .isNotEqualTo(shown.apply("b"));
  }

  @ParameterizedTest
  @CsvSource({
    "0.01, 1, 1.01, true",
    "0.01, 1, 1.0101, false",
    "5%, 100, 105, true",
    "5%, -100, -95, true",
    "5%, 100, 105.1, false",
    "5%, 0, 1e-300, false",
    "5%, Infinity, 1e308, false",
    "5%, NaN, 1, false"
  })
  void aToleranceIncludesItsLimit(
      String tolerance, double source, double target, boolean accepted) {
    assertThat(Tolerance.parse(tolerance).accepts(new Value.Real(source), new Value.Real(target)))
        .isEqualTo(accepted);
  }

  @ParameterizedTest
  @CsvSource({
    "DATE, 2027-1-3",
    "DATE, 2027-02-30",
    "DATE, 20270103",
    "DATE, 2027-01-03 00:00:00",
    "TIMESTAMP, 2027-01-03T10:00:00",
    "EXACT, 07",
    "EXACT, 1e3",
    "EXACT, 1 or 1=1",
    "UUID, x"
  })
  void aSliceHasOneSpelling(Family family, String label) {
    assertThatThrownBy(() -> Slice.parse(label, new Column("c", "type", family)))
        .isInstanceOf(Problem.class)
        .hasMessageContaining("is no value of c");
  }
}
