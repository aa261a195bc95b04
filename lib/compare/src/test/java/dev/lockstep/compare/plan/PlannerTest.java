package dev.lockstep.compare.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.lockstep.model.Both;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.ColumnRules;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.plan.Abilities;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Hash;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.plan.Secrecy;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlannerTest {
  /** Columns as name:FAMILY, with a star for the primary key. */
  private static Description table(String columns) {
    List<String[]> parts =
        Stream.of(columns.split(" ", -1)).map(column -> column.split(":", -1)).toList();
    return new Description(
        "fake",
        TableName.of("t"),
        parts.stream()
            .map(p -> new Column(p[0].replace("*", ""), p[1], Family.valueOf(p[1])))
            .toList(),
        parts.stream().filter(p -> p[0].endsWith("*")).map(p -> p[0].replace("*", "")).toList(),
        "Z",
        Abilities.STREAMS,
        null,
        Secrecy.NONE);
  }

  private static Check check(String rules) {
    return Config.parse(
            "checks: {t: {source: {platform: a, table: t}, target: {platform: b, table: t}, "
                + rules
                + "}}",
            Map.of())
        .checks()
        .get(0);
  }

  private static Plan plan(String rules, String source, String target) {
    return Planner.plan(check(rules), new Both<>(table(source), table(target)));
  }

  @Test
  void aSuppositionThatProvesRightKeepsItsId() {
    String source = "ID*:EXACT CUST:CHAR DAY:DATE";
    String target = "day:DATE customer:TEXT id*:EXACT";
    Check check = check("rename: {cust: customer}");
    String id = Planner.plan(check, new Both<>(table(source), table(target)), Hash.MD5).id();
    assertThat(Planner.planAlone(check, Side.SOURCE, table(source)).id()).isEqualTo(id);
    assertThat(Planner.planAlone(check, Side.TARGET, table(target)).id()).isEqualTo(id);
  }

  @Test
  void whatChangesTheDigestsChangesTheId() {
    String usual = "id*:EXACT v:EXACT";
    assertThat(
            Stream.of(
                    plan("", usual, usual),
                    plan("", usual, "id*:EXACT v:DOUBLE"),
                    plan("", usual, "id*:EXACT"),
                    plan("key: v", usual, usual),
                    plan("where: v > 1", usual, usual),
                    plan("tolerance: {v: 1}", usual, usual),
                    plan("", "id:EXACT v:EXACT", "id:EXACT v:EXACT"))
                .map(Plan::id))
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource({
    "TIMESTAMP, INSTANT, +08:00",
    "DATE, INSTANT, +08:00",
    "INSTANT, TIMESTAMP, -03:00",
    "INSTANT, INSTANT, +08:00"
  })
  void bothSidesTakeASlicesDayInOneZone(Family source, Family target, String zone) {
    Plan plan =
        Planner.plan(
            check("slice: {column: at}"),
            Both.of(side ->
                new Description(
                    "fake",
                    TableName.of("t"),
                    List.of(new Column("at", "", side.pick(source, target))),
                    List.of(),
                    side.pick("+08:00", "-03:00"),
                    Abilities.STREAMS,
                    null,
                    Secrecy.NONE)));
    assertThat(plan.tables().map(table -> table.slicing().zone()))
        .isEqualTo(new Both<>(zone, zone));
  }

  @Test
  void textDoesNotSliceAsATimestampDoes() {
    assertThat(plan("slice: {column: d}", "d:TEXT", "d:DATE").pairs()).hasSize(1);
    assertThatThrownBy(() -> plan("slice: {column: d}", "d:TEXT", "d:TIMESTAMP"))
        .hasMessageContaining("so a slice would not select the same rows");
  }

  @Test
  void noColumnIsDroppedWithoutAWord() {
    assertThat(
            plan("", "a:EXACT b:EXACT c:UNREADABLE d:TEXT", "a:EXACT b:DATE c:TEXT e:TEXT").gaps())
        .extracting(Plan.Gap::column, Plan.Gap::reason)
        .containsExactly(
            tuple("b", Plan.Gap.Reason.INCOMPARABLE),
            tuple("c", Plan.Gap.Reason.INCOMPARABLE),
            tuple("d", Plan.Gap.Reason.NOT_ON_TARGET),
            tuple("e", Plan.Gap.Reason.ONLY_ON_TARGET));
  }

  @Test
  void aTypesExclusionTakesOnlyWhatIsSurelyOfThatTypeAndNotOtherwiseRuled() {
    String columns = "id*:TEXT t:TEXT o:OTHER u:UNREADABLE f:DOUBLE g:DOUBLE h:DOUBLE";
    Plan plan =
        plan("exclude: [type:text, type:float], tolerance: {g: 1}, exact: h", columns, columns);
    assertThat(plan.order()).containsExactly("id", "o", "u", "g", "h");
    assertThat(plan.remarks()).containsExactly("excluded by type or by the platform: t, f");
  }

  @Test
  void aColumnsRuleComesBeforeItsTypesAndThatBeforeAPlatforms() {
    Description plain =
        table("id*:EXACT loaded*:TIMESTAMP a:EXACT b:EXACT c:EXACT s:TEXT x:BINARY");
    ColumnRules defaults =
        Config.parse(
                "platforms: {b: {url: x, exclude: loaded, scale: {type:number: 1, c: 4},"
                    + " empty_is_null: type:text}}",
                Map.of())
            .platform("b")
            .defaults();
    Description target = table("id:EXACT loaded:TIMESTAMP a:EXACT b:EXACT c:EXACT s:TEXT x:TEXT");
    var tables =
        new Both<>(
            plain,
            new Description(
                "fake",
                target.table(),
                target.columns(),
                List.of(),
                "Z",
                Abilities.STREAMS,
                defaults,
                Secrecy.NONE));
    assertThat(Planner.plan(check("key: id, exact: id, scale: {a: 2}"), tables).pairs())
        .extracting(pair -> pair.name() + " " + pair.loose().text())
        .containsExactly("id ", "a scale 2", "b scale 1", "c scale 4", "s empty_is_null", "x ");
    assertThat(Planner.plan(check("key: id, scale: {type:number: 3}"), tables).pairs())
        .filteredOn(pair -> pair.kind() == Kind.NUMBER)
        .allMatch(pair -> pair.loose().text().equals("scale 3"));
  }

  @Test
  void namesMatchExactlyBeforeTheyMatchInAnyCase() {
    assertThat(plan("", "a:EXACT A:EXACT b:EXACT", "A:EXACT a:EXACT B:EXACT").pairs())
        .extracting(Plan.Pair::name, pair -> pair.columns().target().name())
        .containsExactlyInAnyOrder(tuple("a", "a"), tuple("A", "A"), tuple("b", "B"));
  }

  @Test
  void theTargetsPrimaryKeyServesWhenTheSourceHasNone() {
    Plan plan = plan("", "id:EXACT v:TEXT", "ID*:EXACT v:TEXT");
    assertThat(plan.key()).containsExactly("id");
    assertThat(plan.tables().source().countsRepeats()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          key: idd                 | key: there is no column idd in t on a (did you mean 'id'?)
          exclude: nope            | exclude: there is no column nope
          exclude: [id, v, f]      | every column of t on a is excluded
          rename: {v: w}           | rename: there is no column w in t on b
          tolerance: {v: 1}        | tolerance: v is not compared as a number
          tolerance: {id: 1}       | tolerance: id is part of the key
          xor_md5: {id: UTF-8}     | xor_md5: id is not compared as text
          slice: {column: f}       | slice: f is DOUBLE
          """)
  void aRuleThatDoesNotFitIsNamed(String rule, String message) {
    String columns = "id*:EXACT v:TEXT f:DOUBLE";
    assertThatThrownBy(() -> plan(rule, columns, columns))
        .isInstanceOf(Problem.class)
        .hasMessageStartingWith(message);
  }
}
