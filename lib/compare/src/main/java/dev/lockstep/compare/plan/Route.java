package dev.lockstep.compare.plan;

import dev.lockstep.model.Both;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.plan.Abilities;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Hash;
import dev.lockstep.model.plan.InSql;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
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
    return among(List.of(Hash.values()), check, tables, pairs, fingerprintOnly, wanted);
  }

  /**
   * For digests that a secret goes into. The quick hashes can be run backwards, which would reveal
   * it.
   */
  static Route keyed(
      Check check, Both<Description> tables, List<Plan.Pair> pairs, @Nullable Hash wanted) {
    return among(List.of(Hash.MD5, Hash.MD5_CELLS), check, tables, pairs, false, wanted);
  }

  private static Route among(
      List<Hash> allowed,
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
    List<Route> possible = new ArrayList<>();
    abilities
        .source()
        .hashes()
        .forEach((hash, probe) -> {
          if (hash.ofOneEngine()
              && probe.equals(abilities.target().hashes().get(hash))
              && able.source()
              && able.target()
              && pairs.stream()
                  .allMatch(pair -> alike(pair.columns()) && takes(hash, pair, Side.SOURCE))
              && (hash == Hash.DUCKDB || fingerprintOnly || eager.source() || eager.target())) {
            possible.add(new Route(hash, new Both<>(true, true)));
          }
        });
    for (Hash hash : List.of(Hash.XXH3, Hash.XXH64, Hash.MD5, Hash.MD5_CELLS)) {
      var route =
          new Route(
              hash,
              Both.of(side ->
                  eager.get(side)
                      && abilities.get(side).hashes().containsKey(hash)
                      && pairs.stream().allMatch(pair -> takes(hash, pair, side))));
      if (Stream.of(Side.values())
          .allMatch(side ->
              route.pushesDown().get(side)
                  || abilities.get(side).streaming() != Streaming.FORBID)) {
        possible.add(route);
      }
    }
    return possible.stream()
        .filter(route -> allowed.contains(route.hash()))
        .min(
            Comparator.comparing((Route route) -> route.hash() != wanted)
                .thenComparingLong(route ->
                    Stream.of(Side.values())
                        .filter(side -> eager.get(side) && !route.pushesDown().get(side))
                        .count()))
        .orElseThrow(() -> refusal(check, abilities, able));
  }

  private static boolean inSql(Plan.Pair pair, Side side, Description table) {
    return InSql.obstacle(pair, side, table).isEmpty()
        && (pair.xorMd5() == null
            || InSql.encodes(pair.columns().get(side), pair.xorMd5(), table.abilities()));
  }

  /** Whether a hash can take a column in the form in which this side's SQL has it. */
  private static boolean takes(Hash hash, Plan.Pair pair, Side side) {
    Column column = pair.columns().get(side);
    boolean asStored =
        pair.loose().scale() == null
            && pair.loose().tick() == 0
            && (pair.kind() == Kind.TEXT || !column.holdsText());
    return hash == Hash.MD5_CELLS || (column.charset() == null && (hash == Hash.MD5 || asStored));
  }

  /** A native hash is of the stored form, so equal values must be stored alike. */
  private static boolean alike(Both<Column> columns) {
    return columns.source().baseType().equals(columns.target().baseType())
        || (columns.source().holdsText() && columns.target().holdsText());
  }

  private static Problem refusal(Check check, Both<Abilities> abilities, Both<Boolean> able) {
    Side side =
        abilities.source().streaming() == Streaming.FORBID
                && (!able.source() || !abilities.source().hashes().containsKey(Hash.MD5_CELLS))
            ? Side.SOURCE
            : Side.TARGET;
    return new Problem(
        check.tables().get(side).platform()
            + " forbids streaming, and "
            + (able.get(side)
                ? "has no md5() with which to hash its rows (see lockstep doctor)"
                : "its SQL cannot take xor_md5 in that charset"));
  }
}
