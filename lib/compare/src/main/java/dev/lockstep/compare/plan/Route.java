package dev.lockstep.compare.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.Both;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.plan.Abilities;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Hash;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a run's rows are hashed, and with what: the cheapest way that both sides can take.
 *
 * @param pushesDown whether a side hashes in SQL; if not, its rows stream to its collector
 */
record Route(Hash hash, Both<Boolean> pushesDown) {
  /**
   * @param fingerprintOnly whether neither metrics nor a count of repeated keys are wanted; a row
   *     store computes those more slowly than it sends its rows
   * @param wanted a hash to take if it can be, as one that a standing measurement has
   */
  static Route choose(
      Check check,
      Both<Description> tables,
      List<Plan.Pair> pairs,
      boolean fingerprintOnly,
      @Nullable Hash wanted) {
    Both<Abilities> abilities = tables.map(Description::abilities);
    Both<Boolean> able =
        Both.of(side -> pairs.stream().allMatch(pair -> inSql(pair, side, tables.get(side))));
    Both<Boolean> eager =
        Both.of(side -> able.get(side) && abilities.get(side).streaming() != Streaming.ALLOW);
    String probe = abilities.source().hashes().get(Hash.POSTGRES);
    List<Route> possible = new ArrayList<>();
    if (probe != null
        && probe.equals(abilities.target().hashes().get(Hash.POSTGRES))
        && able.source()
        && able.target()
        && pairs.stream().allMatch(pair -> alike(pair.columns()))
        && (fingerprintOnly || eager.source() || eager.target())) {
      possible.add(new Route(Hash.POSTGRES, new Both<>(true, true)));
    }
    for (Hash hash : List.of(Hash.XXH3, Hash.XXH64, Hash.MD5)) {
      var route =
          new Route(
              hash,
              Both.of(side -> eager.get(side) && abilities.get(side).hashes().containsKey(hash)));
      if (Stream.of(Side.values())
          .allMatch(
              side ->
                  route.pushesDown().get(side)
                      || abilities.get(side).streaming() != Streaming.FORBID)) {
        possible.add(route);
      }
    }
    return possible.stream()
        .min(
            Comparator.comparing((Route route) -> route.hash() != wanted)
                .thenComparingLong(
                    route ->
                        Stream.of(Side.values())
                            .filter(side -> eager.get(side) && !route.pushesDown().get(side))
                            .count()))
        .orElseThrow(() -> refusal(check, abilities, able));
  }

  /** Whether SQL can give a column's values the form in which they are compared. */
  static boolean inSql(Column column, Kind kind, Description table) {
    Kind own = Kind.of(column.family());
    if (own == kind) {
      return kind != Kind.JSON;
    }
    // Engines disagree on a zone's past and on its repeated hours, so only a fixed offset will do.
    return own.temporal()
        && (kind != Kind.INSTANT || ZoneId.of(table.zone()) instanceof ZoneOffset);
  }

  private static boolean inSql(Plan.Pair pair, Side side, Description table) {
    return inSql(pair.columns().get(side), pair.kind(), table)
        && (pair.xorMd5() == null || pair.xorMd5().equals(UTF_8.name()));
  }

  /** A native hash is of the stored form, so equal values must be stored alike. */
  private static boolean alike(Both<Column> columns) {
    return columns.source().baseType().equals(columns.target().baseType())
        || Set.of(Family.TEXT, Family.CHAR)
            .containsAll(List.of(columns.source().family(), columns.target().family()));
  }

  private static Problem refusal(Check check, Both<Abilities> abilities, Both<Boolean> able) {
    Side side =
        abilities.source().streaming() == Streaming.FORBID
                && (!able.source() || !abilities.source().hashes().containsKey(Hash.MD5))
            ? Side.SOURCE
            : Side.TARGET;
    return new Problem(
        check.tables().get(side).platform()
            + " forbids streaming, and "
            + (able.get(side)
                ? "has no md5() with which to hash its rows"
                : "so can take xor_md5 only in UTF-8"));
  }
}
