package dev.lockstep.compare.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.model.Both;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.plan.Abilities;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Hash;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.plan.Role;
import dev.lockstep.model.plan.Secrecy;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RouteTest {
  private static final Check CHECK =
      Config.parse(
              "checks: {t: {source: {platform: a, table: t}, target: {platform: b, table: t}}}",
              Map.of())
          .checks()
          .get(0);

  /** As "STREAMING HASH HASH=probe". */
  private static Route route(String source, String target, Family family, boolean fingerprintOnly) {
    var column = new Column("v", "type", family);
    Both<Description> tables =
        new Both<>(source, target)
            .map(text -> List.of(text.split(" ", -1)))
            .map(words ->
                new Abilities(
                    Streaming.valueOf(words.get(0)),
                    words.stream()
                        .skip(1)
                        .collect(
                            Collectors.toMap(
                                word -> Hash.valueOf(word.replaceFirst("=.*", "")), word -> word))))
            .map(abilities ->
                new Description(
                    "fake",
                    TableName.of("t"),
                    List.of(column),
                    List.of(),
                    "Z",
                    abilities,
                    null,
                    Secrecy.NONE));
    var pair =
        new Plan.Pair(new Both<>(column, column), Kind.of(family), Role.KEY, null, null, null);
    return Route.choose(CHECK, tables, List.of(pair), fingerprintOnly, null);
  }

  @ParameterizedTest
  @CsvSource({
    "ALLOW POSTGRES,     ALLOW POSTGRES,       TEXT, true,  POSTGRES, true,  true",
    "ALLOW POSTGRES,     ALLOW POSTGRES,       TEXT, false, XXH3,     false, false",
    "ALLOW POSTGRES,     ALLOW POSTGRES,       JSON, true,  XXH3,     false, false",
    "ALLOW POSTGRES,     ALLOW POSTGRES=other, TEXT, true,  XXH3,     false, false",
    "FORBID POSTGRES MD5, ALLOW POSTGRES,      TEXT, false, POSTGRES, true,  true",
    "FORBID MD5,         ALLOW POSTGRES,       TEXT, true,  MD5,      true,  false",
    "AVOID XXH64 MD5,    ALLOW POSTGRES,       TEXT, true,  XXH64,    true,  false",
    "AVOID XXH64 MD5,    AVOID XXH64 MD5,      TEXT, true,  XXH64,    true,  true",
    "AVOID XXH64 MD5,    AVOID MD5,            TEXT, true,  MD5,      true,  true",
    "AVOID XXH64 MD5,    ALLOW,                JSON, true,  XXH3,     false, false",
    "AVOID,              ALLOW,                TEXT, true,  XXH3,     false, false"
  })
  void theCheapestWayThatBothCanTake(
      String source,
      String target,
      Family family,
      boolean fingerprintOnly,
      Hash hash,
      boolean sourceInSql,
      boolean targetInSql) {
    assertThat(route(source, target, family, fingerprintOnly))
        .isEqualTo(new Route(hash, new Both<>(sourceInSql, targetInSql)));
  }

  @Test
  void aSideThatCanNeitherStreamNorHashIsNamed() {
    assertThatThrownBy(() -> route("ALLOW", "FORBID", Family.TEXT, true))
        .hasMessageStartingWith("b forbids streaming, and has no md5()");
  }
}
