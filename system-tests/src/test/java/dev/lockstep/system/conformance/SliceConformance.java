package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.compare.plan.Planner;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.ColumnRules;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.config.Limits;
import dev.lockstep.model.config.Login;
import dev.lockstep.model.config.Masking;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.plan.Reading;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.platforms.Platform;
import dev.lockstep.platforms.probe.Probe;
import dev.lockstep.platforms.scan.Measured;
import dev.lockstep.system.support.Database;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * A slice selects exactly its rows, whatever the column's type and collation, and whatever its
 * label holds.
 */
interface SliceConformance extends Subject {
  private List<Long> rowsBySlice(String type, String values, String... labels) {
    return rowsBySlice(subject().table("t", "s " + type, values), labels);
  }

  /** Of the table t, by its column s. */
  default List<Long> rowsBySlice(Database database, String... labels) {
    return rowsBySlice(database, "s", List.of(labels));
  }

  default List<Long> rowsBySlice(Database database, String column, List<String> labels) {
    Check check =
        Config.parse(
                "checks: {t: {source: {platform: a, table: t}, target: {platform: b, table: t},"
                    + " slice: {column: "
                    + column
                    + "}}}",
                Map.of())
            .checks()
            .get(0);
    try (var platform =
        new Platform(
            new PlatformConfig(
                "a",
                new Login(database.url(), null, null),
                null,
                new Limits(1, null, null, null, ZoneId.of("Asia/Shanghai")),
                way().subject,
                null,
                ColumnRules.NONE,
                Masking.NONE),
            Probe.Depth.QUICK)) {
      Scan scan =
          Planner.planAlone(check, Side.SOURCE, platform.job().describe("t", Reading.PLAIN))
              .scan(Side.SOURCE, true);
      List<Slice> slices = labels.stream().map(label -> scan.slice(label).orElseThrow()).toList();
      Map<Slice, Measured> measured = platform.job().measure(scan, slices);
      measured.values().forEach(Measured::close);
      return slices.stream().map(slice -> measured.get(slice).measurement().rows()).toList();
    }
  }

  @Test
  default void byDate() {
    assertThat(
            rowsBySlice(
                "date",
                "2027-01-01;2027-01-02;2027-01-02;2027-01-03;~",
                "2027-01-02",
                "2027-01-01",
                "2027-01-09"))
        .containsExactly(2L, 1L, 0L);
  }

  @Test
  default void byTheDayOrTheValueOfATimestamp() {
    assertThat(
            rowsBySlice(
                "timestamp(6)",
                "2027-01-01 00:00:00;2027-01-01 23:59:59.999;2027-01-02 00:00:00;2027-01-03"
                    + " 08:00:00;2027-01-04 08:00:00;9999-12-31 10:00:00",
                "2027-01-01",
                "2027-01-02",
                "2027-01-04",
                "9999-12-31",
                "2027-01-01 23:59:59.999"))
        .containsExactly(2L, 1L, 1L, 1L, 1L);
  }

  @Test
  default void byTheDayInThePlatformsZone() {
    assertThat(
            rowsBySlice(
                "timestamptz(6)",
                "2027-01-01 15:59:59;2027-01-01 16:00:00;2027-01-02 15:00:00;2027-01-02 16:00:00",
                "2027-01-02"))
        .containsExactly(2L);
  }

  @Test
  default void byNumber() {
    assertThat(rowsBySlice("int", "7;7;-1;8", "7", "-1", "7.5", "99999999999999999999"))
        .containsExactly(2L, 1L, 0L, 0L);
  }

  @Test
  default void byTextThatStaysText() {
    assertThat(
            rowsBySlice(
                "varchar(30)",
                "north;North;north ;x' or '1'='1;a\\;数",
                "north",
                "x' or '1'='1",
                "' or ''='",
                "a\\",
                "\\' or 1=1 -- ",
                "数"))
        .containsExactly(1L, 1L, 0L, 1L, 0L, 1L);
    assertThat(rowsBySlice("char(6)", "ab;ab;AB;abc", "ab")).containsExactly(2L);
  }
}
