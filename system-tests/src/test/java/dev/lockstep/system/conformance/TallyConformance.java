package dev.lockstep.system.conformance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.Json;
import dev.lockstep.model.profile.Profile;
import dev.lockstep.model.rule.Tallied;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Rules, samples, profiles and unlike slices give the same answers wherever they are worked out. In
 * few queries, for the slow engines' sake.
 */
interface TallyConformance extends Subject {
  String COLUMNS =
      "id int, code varchar(9), amount decimal(9,2), rate float8, d date, ts timestamp(6)";

  /** Its codes differ only in what a collation may ignore. */
  String ROWS =
      "1,a,1.50,0.5,2027-01-01,2027-01-01 10:00:00.25;2,A,-2.25,-0.25,2027-01-01,2027-01-01"
          + " 23:59:59;3,a ,0,0,2027-01-02,2027-01-02"
          + " 00:00:00;4,数据,10,~,2027-01-03,~;4,a,~,4,~,1969-12-31"
          + " 23:59:58.5;6,~,10,4,2027-01-03,2027-01-03 08:00:00";

  private static List<String> figures(
      Verdict verdict, String rule, Predicate<Verdict.Figure> wanted) {
    return verdict.rules().stream()
        .filter(it -> it.name().equals(rule))
        .flatMap(it -> it.figures().stream())
        .filter(wanted)
        .map(it -> it.group().values() + " " + it.metric() + " " + it.source() + " " + it.target())
        .toList();
  }

  @Test
  default void itsTotalsAreRightInEachGroup() {
    Verdict verdict =
        Product.verdict(
            subject().table("t", COLUMNS, ROWS),
            reference().table("t", COLUMNS, ROWS.replace("2,A,-2.25", "2,a,-2.25")),
            "t",
            "--depth",
            "rules",
            "--rule",
            "{metrics: [count, stats(code), stats(amount), stats(rate), stats(d), stats(ts)]}",
            "--rule",
            "{by: [code, d], metrics: [count, sum(amount)]}");
    assertThat(verdict.error()).isNull();
    assertThat(figures(verdict, "rule 1", it -> it.status() != Status.GREEN))
        .containsExactly("[] distinct(code) 4 3");
    assertThat(figures(verdict, "rule 1", _ -> true))
        .contains(
            "[] count 6 6",
            "[] nulls(code) 1 1",
            "[] max_length(code) 2 2",
            "[] avg_length(code) 1.4 1.4",
            "[] sum(amount) 19.25 19.25",
            "[] avg(amount) 3.85 3.85",
            "[] distinct(amount) 4 4",
            "[] zeros(amount) 1 1",
            "[] negatives(rate) 1 1",
            "[] sum(rate) 8.25 8.25",
            "[] min(rate) -0.25 -0.25",
            "[] distinct(d) 3 3",
            "[] min(ts) 1969-12-31 23:59:58.5 1969-12-31 23:59:58.5");
    assertThat(figures(verdict, "rule 2", it -> it.status() != Status.GREEN))
        .map(it -> it.replace(" 00:00:00", ""))
        .containsExactlyInAnyOrder(
            "[A, 2027-01-01] count 1 0",
            "[A, 2027-01-01] sum(amount) -2.25 null",
            "[a, 2027-01-01] count 1 2",
            "[a, 2027-01-01] sum(amount) 1.5 -0.75");
  }

  @Test
  default void itsOffendersAndItsOwnQueryAreFoundBesideTheRows() {
    UnaryOperator<Database> fill =
        side -> side.table("t", COLUMNS, ROWS).table("codes", "name varchar(9)", "a;a;数据;~");
    Verdict verdict =
        Product.verdict(
            fill.apply(subject()),
            fill.apply(reference()),
            "t",
            "--rule",
            "{unique: id, side: source}",
            "--rule",
            "{references: {columns: code, table: codes, to: name}, side: source}",
            "--rule",
            "{source_sql: 'select id, sum(amount) as total from t where id < 3 group by id',"
                + " target_sql: 'select id, abs(amount) from t where id < 3;', by: id}");
    assertThat(verdict.summary()).startsWith("6 rows equal; 3 rules are red");
    assertThat(figures(verdict, "rule 1", _ -> true)).containsExactly("[4] rows 2 null");
    assertThat(figures(verdict, "rule 2", _ -> true))
        .containsExactlyInAnyOrder("[A] rows 1 null", "[a ] rows 1 null");
    assertThat(figures(verdict, "rule 3", _ -> true))
        .containsExactly("[2] total -2.25 2.25", "[1] total 1.5 1.5");
  }

  @Test
  default void aSampleTakesTheSameKeysOnBothSides() {
    String rows = IntStream.range(-100, 100).mapToObj(i -> i + ",k" + i).collect(joining(";"));
    Database subject = subject().table("t", "id int, name varchar(9)", rows);
    Database reference = reference().table("t", "id bigint, name text", rows);
    for (String key : List.of("id", "name")) {
      Verdict verdict = Product.verdict(subject, reference, "t", "--key", key, "--sample", "25%");
      assertThat(verdict.summary()).endsWith("rows equal in a sample of 25% of the keys");
      assertThat(verdict.rows().source()).isBetween(25L, 75L);
    }
  }

  @Test
  default void itsProfileHasFrequentValuesAndAHistogram(@TempDir Path folder) throws IOException {
    Path config =
        Files.writeString(
            folder.resolve("c.yaml"),
            """
            platforms: {p: {url: '%s', streaming: %s}}
            profiles: {t: {platform: p, table: t, expect: {conditions: {positive: amount >= 0}}}}
            """
                .formatted(
                    subject()
                        .table(
                            "t",
                            "code varchar(9), amount decimal(9,2), ts timestamp(6)",
                            "a,-0.5,2027-01-01 10:00:00;a,3,2027-01-01"
                                + " 10:00:30;A,19.5,~;~,3,2027-01-01 10:05:00")
                        .url(),
                    way().subject));
    Product.Outcome outcome = Product.run("profile", "t", "--config", config.toString(), "--json");
    assertThat(outcome.status()).as(outcome.err()).isEqualTo(1);
    Profile profile = Json.read(outcome.out(), Profile.class);
    assertThat(profile.expectations())
        .containsExactly(new Profile.Held("positive", Status.RED, "1 row fails"));
    assertThat(profile.columns().get(0).frequent())
        .containsExactly(new Profile.Frequent("a", 2), new Profile.Frequent("A", 1));
    assertThat(profile.columns().get(1).histogram())
        .hasSize(11)
        .filteredOn(bin -> bin.rows() > 0)
        .containsExactly(
            new Tallied.Bin("-2", 1), new Tallied.Bin("2", 2), new Tallied.Bin("18", 1));
    assertThat(profile.columns().get(2).histogram())
        .extracting(Tallied.Bin::rows)
        .containsExactly(2L, 0L, 0L, 0L, 0L, 1L);
  }

  @Test
  default void aHistoryAndASpelledDayAreSliced(@TempDir Path folder) throws IOException {
    Database subject =
        subject()
            .table(
                "zip",
                "id int, v int, since date, until_day date",
                "1,10,2026-12-01,2027-01-02;1,11,2027-01-02,9999-12-31;2,20,2027-01-02,~;3,30,2027-01-03,~")
            .table(
                "part",
                "id int, v int, dt varchar(8)",
                "1,10,20270101;1,11,20270102;2,21,20270102;9,9,20261231");
    Database reference =
        reference()
            .table(
                "part",
                "id int, v int, dt date",
                "1,10,2027-01-01;1,11,2027-01-02;2,20,2027-01-02");
    Path config =
        Files.writeString(
            folder.resolve("c.yaml"),
            """
            platforms: {a: {url: '%s', streaming: %s}, b: {url: '%s', streaming: %s}}
            checks:
              zip: {source: {platform: a, table: zip}, target: {platform: b, table: part}, key: id, slice: {column: dt, source: {valid_from: since, valid_until: until_day}}}
              part: {source: {platform: a, table: part}, target: {platform: b, table: part}, key: [id, dt], slice: {column: dt, format: yyyyMMdd, from: 2027-01-01}, causes: false}
            """
                .formatted(
                    subject.url(), way().subject, Product.alias(reference.url()), way().reference));
    assertThat(
            Product.run(
                    "run", "zip", "2027-01-02", "--here", "--json", "--config", config.toString())
                .verdict()
                .summary())
        .isEqualTo("2 rows equal");
    Verdict full =
        Product.run("run", "part", "--full", "--here", "--json", "--config", config.toString())
            .verdict();
    assertThat(full.summary()).isEqualTo("1 row changed (v); 1 slice differs");
    assertThat(full.slices()).containsExactly("2027-01-02");
  }
}
