package dev.lockstep.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.compare.plan.Planner;
import dev.lockstep.model.Both;
import dev.lockstep.model.Ids;
import dev.lockstep.model.Json;
import dev.lockstep.model.Side;
import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.measure.Among;
import dev.lockstep.model.measure.Look;
import dev.lockstep.model.plan.Hash;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.plan.Reading;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.value.Tolerance;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.platforms.Platform;
import dev.lockstep.platforms.probe.Probe;
import dev.lockstep.platforms.scan.Digests;
import dev.lockstep.platforms.scan.Measured;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.PostgresServer;
import dev.lockstep.system.support.Product;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a platform's collector lets out, whatever it is asked. */
class MaskTest {
  private static final String KEY = "0123456789abcdef".repeat(2);
  private static Database database;

  @BeforeAll
  static void fill() {
    database = PostgresServer.INSTANCE.database().table("t", "id int, pin int", "1,1234");
  }

  private static Platform platform(String settings, String key) {
    String config =
        "platforms: {p: {url: '" + database.url() + "', " + settings + "}}\nmask_key: " + key;
    return new Platform(Config.parse(config, Map.of()).platform("p"), Probe.Depth.QUICK);
  }

  private static Check check(String rules) {
    String config =
        "checks: {t: {source: {platform: a, table: t}, target: {platform: b, table: t}, key: id, "
            + rules
            + "}}";
    return Config.parse(config, Map.of()).checks().get(0);
  }

  private static Plan plan(Both<Platform> platforms, String rules) {
    return Planner.plan(check(rules), platforms.map(it -> it.job().describe("t", Reading.PLAIN)));
  }

  private static Scan scan(Platform platform, String rules) {
    return plan(new Both<>(platform, platform), rules).scan(Side.SOURCE, true);
  }

  private static Scan masked(Scan scan, Hash hash, Map<Integer, Tolerance> noise) {
    return new Scan("", hash, scan.table(), scan.fields(), true, true, List.of(1), noise, false);
  }

  private static long fingerprint(Platform platform, Scan scan) {
    try (Measured measured = platform.job().measure(scan)) {
      return measured.measurement().buckets().sum(0);
    }
  }

  @Test
  void aDigestCannotBeMadeWithoutTheKey() {
    try (Platform streams = platform("mask: pin", KEY);
        Platform inSql = platform("mask: pin, streaming: forbid", KEY);
        Platform other = platform("mask: pin", KEY + "0")) {
      Scan scan = scan(streams, "");
      assertThat(scan.hash()).isEqualTo(Hash.MD5);
      assertThat(fingerprint(streams, scan))
          .isEqualTo(fingerprint(inSql, scan(inSql, "")))
          .isNotEqualTo(fingerprint(other, scan))
          .isNotEqualTo(
              new ByteReader(Ids.digest("MD5").digest("1;1234;".getBytes(UTF_8))).getLong());
      assertThatThrownBy(() -> plan(new Both<>(streams, other), ""))
          .hasMessageContaining("need the same mask_key");
    }
  }

  @Test
  void aTaskThatWouldShowAMaskedColumnIsRefused() {
    try (Platform open = platform("streaming: allow", KEY);
        Platform masking = platform("mask: T.Pin", KEY)) {
      Scan plain = scan(open, "");
      Scan tolerant = scan(open, "tolerance: {pin: 1}");
      for (Scan scan :
          List.of(
              plain,
              masked(plain, Hash.XXH3, Map.of()),
              masked(tolerant, Hash.MD5, Map.of()),
              masked(tolerant, Hash.MD5, Map.of(1, Tolerance.parse("5%"))),
              masked(tolerant, Hash.MD5, Map.of(1, Tolerance.SINGLE_NOISE)),
              scan(open, "exclude: pin, slice: {column: pin}"))) {
        assertThatThrownBy(() -> masking.job().measure(scan))
            .hasMessage("p masks pin, and refuses a task that would show it");
      }
      assertThatThrownBy(
              () -> masking.job().describe("t", new Reading(Map.of("v", "pin"), Map.of())))
          .hasMessageContaining("trusted_sql");
    }
  }

  @Test
  void noTaskCanAskWhetherAGuessIsRight() {
    try (Platform platform = platform("mask: pin", KEY);
        var digests = new Digests(scan(platform, ""), Optional.empty())) {
      BiFunction<Integer, Integer, Boolean> finds =
          (column, value) ->
              platform
                  .job()
                  .look(
                      digests,
                      new Look.Having(
                          List.of(
                              Among.of(
                                  column, List.of(new Value.Decimal(BigDecimal.valueOf(value)))))))
                  .hasNext();
      assertThat(finds.apply(0, 1)).isTrue();
      assertThat(finds.apply(1, 1234)).isFalse();
    }
  }

  @Test
  void diffNeedsNoKeyAndMasksItsFileToo(@TempDir Path folder) throws IOException {
    Database other = PostgresServer.INSTANCE.database().table("t", "id int, pin int", "1,9876");
    Path file = folder.resolve("all.jsonl");
    Product.Outcome outcome =
        Product.diff(
            database,
            other,
            "t",
            "--key",
            "id",
            "--mask",
            "pin",
            "--metrics",
            "--out",
            file.toString());
    assertThat(outcome.out()).contains("1 row changed (pin)");
    assertThat(
            (outcome.out() + Files.readString(file)).replaceAll("\\[masked \\p{XDigit}{16}]", "*"))
        .contains("\"source.pin\":\"*\"")
        .doesNotContain("1234", "9876");
  }

  /** With no key, 3,000 rows are told apart by their masked float alone. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "id|float8|v * (1 + 9e-10)|3,000 rows equal; 3,000 rows equal only within the tolerance",
        "id|real|v|3,000 rows equal; 3,000 rows equal only within the tolerance",
        "id|float8|v * (1 + case id when 7 then 2e-9 else 1e-15 end)|1 row changed (v)",
        "id|float8|case id when 7 then -v else v end|1 row changed (v)",
        "|real|v|3,000 rows equal; 3,000 rows equal only within the tolerance",
        "|real|v * (1 + case id when 7 then 2e-6 else 0 end)|1 row missing, 1 extra"
      })
  void aMaskedFloatKeepsItsNoise(String key, String type, String value, String summary) {
    String rows =
        " from (select id, id * 1234.5678::float8 + pi() as v from generate_series(1, 3000) id) t";
    Database source =
        PostgresServer.INSTANCE.database().execute("create table t as select *" + rows);
    Database target =
        PostgresServer.INSTANCE
            .database()
            .execute("create table t as select id, (" + value + ")::" + type + " as v" + rows);
    for (Streaming streaming : List.of(Streaming.ALLOW, Streaming.FORBID)) {
      Verdict verdict =
          Product.diff(
                  source.with(streaming),
                  target,
                  "t",
                  "--json",
                  "--mask",
                  "v",
                  key == null ? "--exclude" : "--key",
                  "id")
              .verdict();
      assertThat(verdict.summary()).startsWith(summary);
      assertThat(Json.write(verdict)).doesNotContain("8645.1");
    }
  }

  @ParameterizedTest
  @CsvSource({"0.01, RED", "0, RED", "0.00000001%, RED", "5%, YELLOW"})
  void aMaskWidensNoTolerance(String tolerance, Status status) {
    Function<String, Database> holding =
        value -> PostgresServer.INSTANCE.database().table("t", "v float8", value);
    assertThat(
            Product.verdict(
                    holding.apply("5000000000"),
                    holding.apply("5000000004"),
                    "t",
                    "--mask",
                    "v",
                    "--tolerance",
                    "v=" + tolerance)
                .status())
        .isEqualTo(status);
  }

  @ParameterizedTest
  @CsvSource({"0.01, 1000.01, YELLOW", "0.01, 999.989, RED", "5%, 950, YELLOW", "5%, 1050.01, RED"})
  void aMaskedColumnKeepsAStatedTolerance(String tolerance, String value, Status status) {
    Function<String, Database> holding =
        amount ->
            PostgresServer.INSTANCE.database().table("t", "id int, v numeric(9,3)", "1," + amount);
    Verdict verdict =
        Product.verdict(
            holding.apply("1000"),
            holding.apply(value),
            "t",
            "--key",
            "id",
            "--mask",
            "v",
            "--tolerance",
            "v=" + tolerance);
    assertThat(verdict.status()).isEqualTo(status);
    assertThat(Json.write(verdict)).doesNotContain('"' + value + '"');
  }

  @Test
  void aPlatformThatMasksAllowsOnlyItsOwnTolerance() {
    try (Platform platform = platform("mask: pin, tolerance: {pin: 2}", KEY)) {
      Scan own = scan(platform, "");
      assertThat(own.noise()).containsExactly(Map.entry(1, Tolerance.parse("2")));
      assertThat(fingerprint(platform, own)).isNotZero();
      assertThat(scan(platform, "tolerance: {pin: 900}").noise()).isEmpty();
      assertThatThrownBy(() ->
              platform.job().measure(masked(own, Hash.MD5, Map.of(1, Tolerance.parse("900")))))
          .hasMessageContaining("refuses");
    }
  }

  @Test
  void twoMaskedFloatsPairRowsThatHaveNoKey() {
    Function<String, Database> times =
        factor ->
            PostgresServer.INSTANCE
                .database()
                .execute(
                    "create table t as select (g % 2 + 0.1::float8) * f as a, g / 7::float8 * f as"
                        + " b from generate_series(1, 10000) g, (values ("
                        + factor
                        + ")) factor(f)");
    assertThat(
            Product.verdict(times.apply("1"), times.apply("1 + 3e-10"), "t", "--mask", "a,b")
                .summary())
        .startsWith("10,000 rows equal; 10,000 rows equal only within");
  }

  @Test
  void aMisspeltMaskIsNeverPassedOver() {
    assertThat(Product.diff(database, database, "*", "--mask", "pim").err())
        .contains("no table of the pattern has a column pim");
    try (Platform platform = platform("streaming: allow", KEY)) {
      assertThatThrownBy(() ->
              Planner.planAlone(
                  check("mask: pim"), Side.SOURCE, platform.job().describe("t", Reading.PLAIN)))
          .hasMessageContaining("did you mean 'pin'");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"t.jsonl|{\"id\":1,\"pin\":x4711}", "t.csv|1,4711"})
  void aFaultyFileGivesNoValueAway(String name, String content, @TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve(name), content + "\n");
    Product.Outcome outcome =
        Product.run(
            "diff", "--source", database.url(), "--target", file.toString(), "t", "--mask", "pin");
    assertThat(outcome.status()).isEqualTo(2);
    assertThat((outcome.out() + outcome.err()).replace(file.toString(), "")).doesNotContain("4711");
  }

  @Test
  void aShortKeyIsRefused() {
    assertThatThrownBy(() -> platform("mask: pin", "secret"))
        .hasMessageContaining("32 characters or more")
        .hasMessageNotContaining("secret");
  }
}
