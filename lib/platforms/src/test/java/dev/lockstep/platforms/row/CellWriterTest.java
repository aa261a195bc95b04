package dev.lockstep.platforms.row;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Loose;
import dev.lockstep.model.plan.Role;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.value.Cells;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Numbers;
import dev.lockstep.model.value.Value;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CellWriterTest {
  private static Value read(Family family, Kind kind, String text) {
    var out = new ByteWriter();
    new CellWriter(
            new Scan.Field(new Column("v", "", family), kind, Role.EXACT, null, null, null, null),
            ZoneId.of("Asia/Shanghai"),
            out)
        .text(text);
    return Cells.read(new ByteReader(out.copy()), kind);
  }

  @Property(seed = "1")
  void timestampsAreReadAsJavaReadsThem(
      @ForAll @IntRange(min = -2_000_000, max = 9_000_000) int day, @ForAll long micros) {
    LocalDateTime time =
        LocalDate.ofEpochDay(day)
            .atStartOfDay()
            .plus(Math.floorMod(micros * 7919, 86_400_000_000L), ChronoUnit.MICROS);
    assertThat(
            read(
                Family.TIMESTAMP,
                Kind.TIMESTAMP,
                DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time)))
        .isEqualTo(
            new Value.Moment(
                time.toEpochSecond(ZoneOffset.UTC), time.get(ChronoField.MICRO_OF_SECOND)));
  }

  @Property(seed = "1")
  void numbersAreReadAsJavaReadsThem(@ForAll long unscaled, @ForAll @IntRange(max = 22) int scale) {
    var number = BigDecimal.valueOf(unscaled, scale);
    assertThat(read(Family.EXACT, Kind.NUMBER, number.toPlainString()))
        .isEqualTo(new Value.Decimal(Numbers.canonical(number)));
  }

  @Provide
  Arbitrary<String> scraps() {
    return Arbitraries.of(
            "2027-01-03",
            " ",
            "T",
            "10:00:00",
            ".",
            "5",
            "-",
            ":",
            "Z",
            "+08",
            "x",
            "数",
            "e9",
            "{",
            "\"")
        .list()
        .ofMaxSize(6)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "1", tries = 5000)
  void anyTextIsSomeValueOfAnyKind(@ForAll("scraps") String text, @ForAll Kind kind) {
    assertThat(read(Family.TEXT, kind, text).show(kind)).isNotNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TEXT      | NUMBER    | 1.50                          | EXACT     | 1.5                 | true
          TEXT      | NUMBER    | 007                           | EXACT     | 7                   | false
          TEXT      | DATE      | 2027-01-03                    | DATE      | 2027-01-03          | true
          TEXT      | TIMESTAMP | 2027-01-03 10:00:00.000000001 | TIMESTAMP | 2027-01-03 10:00:00 | false
          TEXT      | INSTANT   | 2027-01-03T10:00:00+02:00     | INSTANT   | 2027-01-03 08:00:00 | true
          TIMESTAMP | INSTANT   | 2027-01-03 10:00:00           | INSTANT   | 2027-01-03 02:00:00 | true
          DATE      | TIMESTAMP | 0000-00-00                    | TIMESTAMP | 0000-00-00 00:00:00 | true
          DATE      | DATE      | 2027-02-30                    | DATE      | 2027-03-02          | false
          EXACT     | FLOAT     | 0.10                          | DOUBLE    | 0.1                 | true
          EXACT     | FLOAT     | 9007199254740993              | DOUBLE    | 9007199254740992    | false
          DOUBLE    | FLOAT     | -0                            | DOUBLE    | 0                   | true
          JSON      | JSON      | {"b": 1.0, "a": "\\u0041"}    | TEXT      | {"a":"A","b":1}     | true
          JSON      | JSON      | [1,2]                         | JSON      | [2,1]               | false
          JSON      | JSON      | "1"                           | JSON      | 1                   | false
          JSON      | JSON      | "\\ud800"                     | JSON      | "\\ud801"           | false
          JSON      | JSON      | 1                             | TEXT      | 1 2                 | false
          """)
  void valuesCompareAcrossTypes(
      Family left, Kind kind, String a, Family right, String b, boolean equal) {
    assertThat(read(left, kind, a).equals(read(right, kind, b))).isEqualTo(equal);
  }

  @Test
  void aSingleIsRoundedAsItIsWritten() {
    var out = new ByteWriter();
    var field =
        new Scan.Field(
            new Column("v", "", Family.SINGLE),
            Kind.FLOAT,
            Role.EXACT,
            null,
            null,
            new Loose(false, false, false, 2, 0),
            null);
    new CellWriter(field, ZoneOffset.UTC, out).real(1.005f);
    assertThat(Cells.read(new ByteReader(out.copy()), Kind.FLOAT)).isEqualTo(new Value.Real(1.01));
  }
}
