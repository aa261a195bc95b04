package dev.lockstep.platforms.probe;

import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Feature;
import dev.lockstep.model.plan.Hash;
import dev.lockstep.model.plan.Loose;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Times;
import dev.lockstep.platforms.engine.Engine;
import dev.lockstep.platforms.engine.Known;
import dev.lockstep.platforms.engine.Sessions;
import dev.lockstep.platforms.scan.Trial;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Tries every type's known values by each way in which the platform may be read. All go in one
 * query; only if that fails does each get its own, so that what works stays in use.
 */
final class SelfTest {
  private static final int LONGEST_REASON = 300;

  private final Sessions sessions;
  private final Engine engine;
  private final List<Known> types;
  private final Proof proof;

  SelfTest(
      Sessions sessions,
      List<Known> types,
      Streaming streaming,
      Map<Hash, String> hashes,
      Set<Feature> lacks) {
    this.sessions = sessions;
    this.types = types;
    engine = sessions.engine();
    proof =
        new Proof(
            streaming,
            new TreeMap<>(hashes),
            new TreeSet<>(lacks),
            new TreeSet<>(),
            new TreeSet<>(),
            types.stream().map(known -> known.column().type()).distinct().toList(),
            new ArrayList<>());
  }

  Proof run() {
    if (types.isEmpty()) {
      return proof;
    }
    failing(usable(known -> true), Hash.XXH3)
        .forEach((each, why) -> {
          proof.unread().add(sort(each));
          fault(each, why, "columns like it are not compared");
        });
    boolean hasMd5 = proof.hashes().containsKey(Hash.MD5_CELLS);
    if (hasMd5) {
      md5(proof.hashes().containsKey(Hash.MD5) ? Hash.MD5 : Hash.MD5_CELLS);
    } else {
      proof.lacks().addAll(EnumSet.allOf(Feature.class));
    }
    if (!hasMd5 && proof.streaming() != Streaming.ALLOW && engine.hashDialect().isPresent()) {
      proof
          .faults()
          .add("it has no working MD5 function: " + engine.hashDialect().get().md5Advice());
    }
    if (proof.streaming() != Streaming.ALLOW && proof.hashes().containsKey(Hash.XXH64)) {
      new Trial(sessions, types.get(0), hashable(Hash.XXH64), Hash.XXH64, false)
          .fault()
          .ifPresent(why -> drop(why, "the native hash", Hash.XXH64));
    }
    return proof;
  }

  private void md5(Hash hash) {
    Optional<String> fault = trial(withFeatures(hash), hash, true);
    if (fault.isPresent()) {
      fault = trial(List.of(), hash, true);
      if (fault.isPresent()) {
        drop(fault.get(), "totalling rows in SQL", Hash.values());
        return;
      }
      unhash(hashable(hash), hash);
      for (Feature feature : Feature.values()) {
        lack(feature, needing(feature, hash), hash);
      }
    }
    if (hash != Hash.MD5_CELLS) {
      List<Trial.Case> cells =
          usable(it -> it.column().holdsText() || it.column().family() == Family.BINARY);
      List<Trial.Case> chinese = needing(Feature.GB18030, Hash.MD5_CELLS);
      if (trial(Stream.concat(cells.stream(), chinese.stream()).toList(), Hash.MD5_CELLS, false)
          .isPresent()) {
        unhash(cells, Hash.MD5_CELLS);
        lack(Feature.GB18030, needing(Feature.GB18030, Hash.MD5_CELLS), Hash.MD5_CELLS);
      }
    }
  }

  private List<Trial.Case> withFeatures(Hash hash) {
    List<Trial.Case> cases = new ArrayList<>(hashable(hash));
    Stream.of(Feature.values()).forEach(feature -> cases.addAll(needing(feature, hash)));
    return cases;
  }

  private List<Trial.Case> needing(Feature feature, Hash hash) {
    if (proof.lacks().contains(feature)) {
      return List.of();
    }
    List<Loose> rules =
        switch (feature) {
          case TRIM -> List.of(new Loose(true, false, false, null, 0));
          case EMPTY_IS_NULL ->
              List.of(
                  new Loose(false, false, true, null, 0), new Loose(true, false, true, null, 0));
          case IGNORE_CASE -> List.of(new Loose(false, true, false, null, 0));
          case SCALE ->
              List.of(new Loose(false, false, false, 0, 0), new Loose(false, false, false, 1, 0));
          case PRECISION -> List.of(new Loose(false, false, false, null, Times.MICROS_A_SECOND));
          case TIME_IN_TEXT -> List.of(Loose.EXACT);
          case GB18030 -> hash == Hash.MD5_CELLS ? List.of(Loose.EXACT) : List.of();
        };
    return hashable(hash).stream()
        .filter(each -> fits(feature, each.known().column()))
        .map(each ->
            switch (feature) {
              case GB18030 -> each.in(Column.GB18030);
              case TIME_IN_TEXT -> each.spelling(Kind.TIMESTAMP, Known.SPELLED_TIMES);
              default -> Trial.Case.of(each.known());
            })
        .flatMap(each -> rules.stream().map(each::loosened))
        .toList();
  }

  private static boolean fits(Feature feature, Column column) {
    return switch (feature) {
      case TRIM, EMPTY_IS_NULL -> column.holdsText();
      case IGNORE_CASE, GB18030 -> column.holdsText() && column.charset() == null;
      case TIME_IN_TEXT -> column.family() == Family.TEXT && column.charset() == null;
      case SCALE -> column.family() == Family.EXACT && column.type().contains(",");
      case PRECISION -> Kind.of(column.family()).temporal() && column.family() != Family.DATE;
    };
  }

  private List<Trial.Case> hashable(Hash hash) {
    return usable(known ->
            known.column().family() != Family.JSON
                && engine.hashDialect().orElseThrow().hashes(known.column())
                && (hash == Hash.MD5_CELLS || known.column().charset() == null))
        .stream()
        .map(each -> each.known().column().holdsText() ? each.in(each.encoding()) : each)
        .toList();
  }

  private List<Trial.Case> usable(Predicate<Known> wanted) {
    return types.stream()
        .filter(wanted)
        .map(Trial.Case::of)
        .filter(
            each -> !proof.unread().contains(sort(each)) && !proof.unhashed().contains(sort(each)))
        .toList();
  }

  private void unhash(List<Trial.Case> cases, Hash hash) {
    failing(cases, hash)
        .forEach((each, why) -> {
          proof.unhashed().add(sort(each));
          fault(
              each,
              why,
              "columns like it are not hashed in SQL"
                  + engine
                      .hashDialect()
                      .orElseThrow()
                      .advice(each.known().column())
                      .map(it -> "; " + it)
                      .orElse(""));
        });
  }

  private void lack(Feature feature, List<Trial.Case> cases, Hash hash) {
    if (!cases.isEmpty() && trial(cases, hash, false).isPresent()) {
      proof.lacks().add(feature);
    }
  }

  private void drop(String why, String what, Hash... hashes) {
    List.of(hashes).forEach(proof.hashes()::remove);
    proof.faults().add(what + " failed, and is not used: " + brief(why));
  }

  /** Each with its first value that fails alone, if one does. */
  private Map<Trial.Case, String> failing(List<Trial.Case> cases, Hash hash) {
    Map<Trial.Case, String> failing = new LinkedHashMap<>();
    if (trial(cases, hash, false).isPresent()) {
      for (Trial.Case each : cases) {
        trial(List.of(each), hash, false)
            .ifPresent(why ->
                failing.put(
                    each.known().values().stream()
                        .map(each::only)
                        .filter(one -> trial(List.of(one), hash, false).isPresent())
                        .findFirst()
                        .orElse(each),
                    why));
      }
    }
    return failing;
  }

  private Optional<String> trial(List<Trial.Case> cases, Hash hash, boolean thorough) {
    return new Trial(sessions, types.get(0), cases, hash, thorough).fault();
  }

  private void fault(Trial.Case each, String why, String consequence) {
    List<String> values = each.known().values();
    proof
        .faults()
        .add(
            each.known().column().type()
                + (values.size() == 1 ? " '" + values.get(0) + "'" : "")
                + " failed ("
                + brief(why)
                + "), so "
                + consequence);
  }

  private static String brief(String reason) {
    return reason.length() > LONGEST_REASON ? reason.substring(0, LONGEST_REASON) + "…" : reason;
  }

  private String sort(Trial.Case each) {
    return engine.sort(each.known().column());
  }
}
