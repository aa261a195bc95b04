package dev.lockstep.model.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.model.message.Revision;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckSetTest {
  private static String check(String name, String source, String target, String more) {
    return "  %s: {source: {platform: a, table: '%s'}, target: {platform: b, table: '%s'}, %s}\n"
        .formatted(name, source, target, more);
  }

  private static CheckSet parse(String text) {
    return CheckSet.parse(text.getBytes(UTF_8));
  }

  @Test
  void aCheckHasItsTiersTermsUnlessItStatesItsOwn() {
    CheckSet set =
        parse(
            "tiers: {gold: {priority: 9, deadline: 1h, trial: true}}\nchecks:\n"
                + check("t", "t", "t", "tier: gold, deadline: 2h"));
    assertThat(set.checks().get(0).terms())
        .isEqualTo(
            new Terms(Duration.ofHours(2), Duration.ofHours(6), 9, true, false, null, null, null));
  }

  @Test
  void aPatternMakesACheckOfAnyStem() {
    CheckSet set =
        parse(
            "checks:\n"
                + check("sales", "sales.T_*", "ods.*_full", "")
                + check("star", "\"a*\"", "\"a*\"", ""));
    assertThat(set.checks()).extracting(Check::name).containsExactly("star");
    CheckPattern pattern = set.patterns().get(0);
    assertThat(pattern.rule().stem(Side.SOURCE, "t_Orders")).contains("orders");
    assertThat(pattern.rule().stem(Side.TARGET, "ORDERS_FULL")).contains("orders");
    assertThat(pattern.rule().stem(Side.TARGET, "orders")).isEmpty();
    Check check = pattern.check("a.b");
    assertThat(check.name()).isEqualTo("sales/a.b");
    assertThat(check.tables().map(Check.TableRef::table))
        .isEqualTo(new Both<>("sales.\"T_a.b\"", "ods.\"a.b_full\""));
  }

  @Test
  void inOneSchemaACopyIsNoSource() {
    NameRule rule = NameRule.parse(new Both<>("*", "new_*"), true);
    assertThat(rule.stem(Side.SOURCE, "new_orders")).isEmpty();
    assertThat(rule.stem(Side.TARGET, "new_orders")).contains("orders");
    assertThat(rule.stem(Side.SOURCE, "orders")).contains("orders");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          t   | *   | t   |             | 't' must have one star
          t   | a** | *   |             | 'a**' must have one star
          t   | *   | *   | mask: name  | put the mask on the platforms
          t/u | *   | *   |             | 't/u' needs another name
          t   | t   | t   | tier: glod  | there is no tier 'glod' under tiers (did you mean 'gold'?)
          t   | t   | t   | key: "${X}" | the environment variable X is not set
          """,
      quoteCharacter = '`')
  void aFaultIsNamedWithItsLine(
      String name, String source, String target, String more, String message) {
    assertThatThrownBy(() ->
            parse(
                "tiers: {gold: {}}\nchecks:\n"
                    + check(name, source, target, more == null ? "" : more)))
        .hasMessageContaining("line 3: ")
        .hasMessageContaining(message);
  }

  @Test
  void theChangesAreThoseOfTheSettingsAndNotOfTheirSpelling() {
    CheckSet old =
        parse(
            "checks:\n"
                + check("same", "t", "t", "key: [id], samples: 5")
                + check("other", "u", "u", "key: [id], trial: true")
                + check("gone", "v", "v", ""));
    CheckSet now =
        parse(
            "tiers: {gold: {}}\nchecks:\n"
                + check("other", "u", "u", "key: [id, day]")
                + check("same", "t", "t", "samples: '5', key: [\"id\"]"));
    assertThat(now.changesFrom(old))
        .containsExactly(
            new Revision.Change(Revision.Kind.ADDED, "tiers", "gold", List.of(), List.of()),
            new Revision.Change(
                Revision.Kind.CHANGED,
                "checks",
                "other",
                List.of("key: [id]", "trial: true"),
                List.of("key: [id, day]")),
            new Revision.Change(Revision.Kind.REMOVED, "checks", "gone", List.of(), List.of()));
  }

  @Test
  void aFilesChangesLeaveOtherChecksAsTheyWereApplied() {
    String kept = check("kept", "a", "a", "");
    CheckSet before =
        parse("checks:\n" + kept + check("edited", "b", "b", "") + check("gone", "c", "c", ""));
    CheckSet after =
        parse(
            "checks:\n"
                + kept
                + check("edited", "b", "b", "priority: 1")
                + check("new", "d", "d", ""));
    CheckSet applied =
        parse(
            "checks:\n"
                + check("kept", "a", "a", "priority: 2")
                + check("edited", "b", "b", "priority: 3")
                + check("gone", "c", "c", "")
                + check("applied", "e", "e", ""));
    assertThat(applied.withChanges(before, after).checks())
        .extracting(check -> check.name() + " " + check.terms().priority())
        .containsExactly("kept 2", "edited 1", "new 0", "applied 0");
    assertThat(before.withChanges(before, after).yaml()).isEqualTo(after.yaml());
  }

  @Test
  void theOrderOfPatternsCounts() {
    String first = check("facts", "f_*", "f_*", "");
    String second = check("all", "*", "*", "");
    assertThat(parse("checks:\n" + second + first).changesFrom(parse("checks:\n" + first + second)))
        .singleElement()
        .extracting(Revision.Change::after)
        .isEqualTo(List.of("all, facts"));
  }

  @Provide
  Arbitrary<String> awkwardText() {
    return Arbitraries.of(
            "$",
            "{",
            "}",
            "${",
            "${X}",
            "\n",
            "\r",
            "\t",
            " ",
            "#",
            ": ",
            ",",
            "'",
            "\"",
            "\\",
            "-",
            "*",
            "&",
            "!",
            "[",
            "?",
            "null",
            "~",
            "<<",
            "no",
            "007",
            "1e3",
            "\u0085",
            "\u2028",
            "\ufeff",
            "\0",
            "金",
            "😀",
            "x".repeat(130))
        .list()
        .ofMinSize(1)
        .ofMaxSize(5)
        .map(parts -> String.join("", parts))
        .filter(text -> !text.isBlank());
  }

  @Property(seed = "6", tries = 1500)
  void anyTextIsExportedAsItself(@ForAll("awkwardText") String text) {
    CheckSet read =
        Config.parse(
                "checks:\n" + check("t", "t", "t", "where: '${TEXT}', key: ['${TEXT}']"),
                Map.of("TEXT", text))
            .checkSet();
    CheckSet again = parse(read.yaml());
    assertThat(again.checks().get(0).rules().extent().filters().source()).containsExactly(text);
    assertThat(again.checks()).isEqualTo(read.checks());
    assertThat(again.yaml()).isEqualTo(read.yaml());
  }

  @Property(seed = "6", tries = 1500)
  void anyTextCanNameACheck(@ForAll("awkwardText") String name) {
    Setting check =
        Config.parse("checks:\n" + check("t", "t", "t", ""), Map.of())
            .settings()
            .under("checks")
            .under("t");
    assertThat(parse("checks:\n" + check.yaml(name, 1).indent(2)).checks())
        .extracting(Check::name)
        .containsExactly(name);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jdbc:postgresql://h/db?user=u&password=a$b&ssl=true    | jdbc:postgresql://h/db?user=u&password=${A}&ssl=true
          jdbc:teradata://h/USER=u,PASSWORD=p,LOGDATA=q          | jdbc:teradata://h/USER=u,PASSWORD=${A},LOGDATA=${B}
          jdbc:sqlserver://h;password={a;b};user=u               | jdbc:sqlserver://h;password=${A};user=u
          jdbc:oracle:thin:scott/ti@ger@h:1521/db                | jdbc:oracle:thin:scott/${A}@h:1521/db
          jdbc:mariadb://h/${db}?user=u&password=                | jdbc:mariadb://h/$${db}?user=u&password=
          """)
  void aUrlIsWrittenWithoutItsSecrets(String url, String written) {
    Iterator<String> names = List.of("A", "B").iterator();
    assertThat(new Login(url, null, null).withVariables(names::next))
        .isEqualTo(new Setting.Text(written));
  }
}
