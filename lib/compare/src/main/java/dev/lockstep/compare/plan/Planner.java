package dev.lockstep.compare.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Both;
import dev.lockstep.model.Ids;
import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.Words;
import dev.lockstep.model.config.Acceptance;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.Handling;
import dev.lockstep.model.config.Rules;
import dev.lockstep.model.config.SliceRule;
import dev.lockstep.model.config.Sort;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Coverage;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Hash;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.plan.Role;
import dev.lockstep.model.plan.Sample;
import dev.lockstep.model.plan.Slicing;
import dev.lockstep.model.rule.Depth;
import dev.lockstep.model.rule.Extent;
import dev.lockstep.model.rule.Rule;
import dev.lockstep.model.rule.Tally;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Tolerance;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the plan for a check from what its two tables look like. */
public final class Planner {
  /** Raised whenever the same rows would get other digests. */
  private static final String DIGEST_VERSION = "5";

  private final Check check;
  private final Rules rules;
  private final Both<Description> tables;
  private final Both<String> shapes;
  private final List<String> untyped;
  private final Matching matching;
  private final SlicePlanner slices;
  private final Masked masked;
  private final Loosening loosening;
  private final Pairing pairing;
  private final Map<Column, Plan.Pair> comparable;

  private Planner(Check check, Both<Description> described, boolean strict) {
    this.check = check;
    rules = check.rules();
    shapes = described.map(Description::shape);
    untyped =
        described.source().columns().stream()
            .filter(it -> it.family() == Family.UNTYPED)
            .map(Column::name)
            .toList();
    tables = Both.of(new Matching(check, described, strict)::typed);
    matching = new Matching(check, tables, strict);
    masked = new Masked(rules.handling().mask(), tables, matching);
    masked.check(described, strict);
    slices = new SlicePlanner(rules.slice(), tables, matching);
    loosening = new Loosening(rules.columns(), tables, matching);
    Set<Column> keys =
        (rules.key().isEmpty()
                ? Stream.of(Side.values()).flatMap(side -> primaryKey(side).stream())
                : rules.key().stream().flatMap(name -> matching.find(Side.SOURCE, name).stream()))
            .collect(Collectors.toSet());
    pairing = new Pairing(check, tables, matching, loosening, keys);
    comparable = pairing.comparable;
    if (strict) {
      rules.charset().keySet().forEach(this::checkCharset);
    }
  }

  /** Throws a {@link Problem} if a rule does not fit the tables. */
  public static Plan plan(Check check, Both<Description> tables) {
    return plan(check, tables, null);
  }

  /**
   * With the hash of a standing measurement, if that can be, so that it need not be taken again.
   */
  public static Plan plan(Check check, Both<Description> tables, @Nullable Hash standing) {
    return new Planner(check, tables, !check.shared()).plan(standing);
  }

  /** Whether the other table can be supposed from one, as {@link #planAlone} does. */
  public static boolean plansAlone(Check check) {
    SliceRule slice = check.rules().slice();
    Extent extent = check.rules().extent();
    return (slice == null || slice.plain())
        && extent.depth() != Depth.RULES
        && extent.rules().stream().allMatch(Rule::supposable);
  }

  /**
   * A plan for when only one table is known, which supposes that the other is like it. If that
   * proves right the real plan has the same id, and what was measured under this one stands. Its
   * hash is MD5, which any other side can match.
   */
  public static Plan planAlone(Check check, Side known, Description table) {
    Map<String, String> renames = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    check
        .rules()
        .rename()
        .forEach((from, to) -> renames.put(known.pick(from, to), known.pick(to, from)));
    List<Column> columns =
        table.columns().stream()
            .map(column -> column.named(renames.getOrDefault(column.name(), column.name())))
            .toList();
    Description supposed = table.with(columns, List.of());
    var planner = new Planner(check, Both.of(side -> side == known ? table : supposed), false);
    // A misspelt mask must not let the column's metrics out.
    check.rules().handling().mask().stream()
        .filter(name -> Sort.named(name).isEmpty())
        .forEach(name -> planner.matching.require(Side.SOURCE, name, "mask"));
    return planner.plan(Hash.MD5);
  }

  private Plan plan(@Nullable Hash wanted) {
    var handler = new Handler(check, tables, matching, masked, comparable);
    var ruled = new RulePlanner(check, tables, matching, loosening, masked, slices);
    checkSlicesShown();
    ruled.plan(comparable.values());
    Both<List<Tally>> tallies = ruled.tallies.map(Tallies::list);
    Extent extent = rules.extent();
    var coverage = new Coverage(extent.depth(), extent.full(), slices.apartNames(), ruled.rulings);
    if (extent.depth() != Depth.ROWS) {
      var route = new Route(Hash.XXH3, Both.of(_ -> false));
      return new Plan(
          id(List.of(), route, Handling.PLAIN, tallies),
          route.hash(),
          Both.of(side -> table(side, null, tallies, false, false, route)),
          List.of(),
          List.of(),
          extent.depth() == Depth.METRICS ? metricGaps() : List.of(),
          List.of(),
          List.of(),
          coverage,
          Handling.PLAIN,
          rules.samples());
    }
    List<Column> key = key();
    Handling handling = handler.resolve(key);
    List<String> unforgiving = new ArrayList<>();
    List<Plan.Pair> pairs = pairs(key, handler, handling, unforgiving);
    Both<Boolean> indexed =
        Both.of(side ->
            backs(primaryKey(side), key)
                && primaryKey(side).size() == tables.get(side).key().size());
    // Over all slices, a key that has lost its day is bound to repeat.
    boolean mayRepeat =
        !key.isEmpty()
            && !indexed.source()
            && !indexed.target()
            && !(extent.full() && !coverage.bySlice().isEmpty());
    boolean fingerprintOnly =
        !rules.metrics()
            && !mayRepeat
            && tallies.source().stream().allMatch(it -> it.fields().isEmpty());
    Route route =
        handling.mask().isEmpty()
            ? Route.choose(check, tables, pairs, fingerprintOnly, wanted)
            : Route.keyed(check, tables, pairs, wanted);
    Sample sample =
        extent.sample() == null
            ? null
            : new Sample(
                extent.sample(),
                key.size() == 1
                    && isWhole(pairs.getFirst())
                    && !handling.masks(pairs.getFirst().name()));
    return new Plan(
        id(pairs, route, handling, tallies) + (sample != null && sample.byValue() ? "v" : ""),
        route.hash(),
        Both.of(side -> table(side, sample, tallies, mayRepeat, indexed.get(side), route)),
        pairs,
        key.stream().map(Column::name).toList(),
        pairing.gaps,
        pairing.order,
        remarks(unforgiving),
        coverage,
        handling,
        rules.samples());
  }

  private Plan.Table table(
      Side side,
      @Nullable Sample sample,
      Both<List<Tally>> tallies,
      boolean mayRepeat,
      boolean indexed,
      Route route) {
    return new Plan.Table(
        tables.get(side).table().text(),
        rules.reading(side),
        shapes.get(side),
        slices.slicings.get(side).orElse(null),
        rules.extent().filters().get(side),
        sample,
        tallies.get(side),
        mayRepeat && side == Side.SOURCE,
        indexed,
        tables.get(side).abilities().streaming(),
        route.pushesDown().get(side));
  }

  private List<Plan.Gap> metricGaps() {
    List<String> texts =
        comparable.values().stream()
            .filter(pair ->
                pair.kind() == Kind.TEXT
                    && untyped.contains(pair.name())
                    && tables.target().isFiles())
            .map(Plan.Pair::name)
            .toList();
    return texts.isEmpty()
        ? pairing.gaps
        : Stream.concat(
                pairing.gaps.stream(),
                Stream.of(
                    new Plan.Gap(
                        texts.getFirst(),
                        Plan.Gap.Reason.INCOMPARABLE,
                        "only NULLs and lengths were compared of "
                            + Words.list(texts)
                            + ", for which the files state no type")))
            .toList();
  }

  private static boolean isWhole(Plan.Pair pair) {
    return pair.loosened() == null
        && Stream.of(Side.values())
            .map(pair.columns()::get)
            .allMatch(column ->
                column.family() == Family.EXACT
                    && column
                        .type()
                        .matches(
                            "(tiny|small|medium|big)?int(eger)?(\\(\\d+\\))?("
                                + " unsigned)?|(decimal|numeric)\\(\\d+, ?0\\)"));
  }

  private void checkSlicesShown() {
    for (Side side : Side.values()) {
      slices.slicings.get(side).stream()
          .flatMap(it -> it.columns().stream())
          .filter(it -> masked.has(side, it))
          .findFirst()
          .ifPresent(column -> {
            throw new Problem(
                "slice: "
                    + column.name()
                    + " is masked, but a slice's value is shown wherever its run is");
          });
    }
  }

  /**
   * @param unforgiving gets the masked columns that lose their tolerance
   */
  private List<Plan.Pair> pairs(
      List<Column> key, Handler handler, Handling handling, List<String> unforgiving) {
    Map<Column, String> xorMd5 = xorMd5();
    List<Plan.Pair> pairs = new ArrayList<>();
    comparable.forEach((source, pair) -> {
      boolean inKey = key.contains(source);
      Tolerance stated = loosening.tolerance(pair.columns(), pair.kind(), inKey);
      Tolerance tolerance = stated != null || inKey ? stated : noise(pair.columns(), pair.kind());
      if (tolerance != null && handling.masks(source.name())) {
        Tolerance kept =
            handler.underMask(pair, tolerance, noise(pair.columns(), pair.kind()), !key.isEmpty());
        if (!tolerance.equals(kept)) {
          unforgiving.add(source.name());
        }
        tolerance = kept;
      }
      boolean accepts =
          handling.accept().stream().map(Acceptance::column).anyMatch(source.name()::equals);
      Role role =
          tolerance != null || accepts
              ? Role.TOLERANT
              : key.isEmpty() || inKey ? Role.KEY : Role.EXACT;
      pairs.add(
          new Plan.Pair(
              pair.columns(), pair.kind(), role, tolerance, xorMd5.get(source), pair.loosened()));
    });
    // By name, so that neither side's column order has a say in the digests.
    pairs.sort(
        Comparator.comparing(Plan.Pair::role)
            .thenComparing(pair -> Names.fold(pair.name()))
            .thenComparing(Plan.Pair::name));
    return pairs;
  }

  /** Whether a primary key keeps a key from repeating. */
  private boolean backs(List<Column> primary, List<Column> key) {
    return !primary.isEmpty()
        && key.containsAll(primary)
        && primary.stream()
            .allMatch(column -> requireNonNull(comparable.get(column)).loosened() == null);
  }

  private List<String> remarks(List<String> unforgiving) {
    List<String> remarks = new ArrayList<>();
    comparable.values().stream()
        .filter(pair -> pair.loosened() != null)
        .collect(
            Collectors.groupingBy(
                Plan.Pair::loose,
                LinkedHashMap::new,
                Collectors.mapping(Plan.Pair::name, Collectors.toList())))
        .forEach((loose, names) ->
            remarks.add("compared with " + loose.text() + ": " + Words.list(names)));
    if (!unforgiving.isEmpty()) {
      remarks.add(
          "masked, and so compared without its tolerance, which needs a key and, where a platform"
              + " masks the column, to be that platform's own: "
              + Words.list(unforgiving));
    }
    if (!slices.apartNames().isEmpty()) {
      remarks.add(
          "compared only through the slices that they select: " + Words.list(slices.apartNames()));
    }
    if (!pairing.skipped.isEmpty()) {
      remarks.add("excluded by type or by the platform: " + Words.list(pairing.skipped));
    }
    return remarks;
  }

  private void checkCharset(String name) {
    Column source = matching.require(Side.SOURCE, name, "charset");
    if (source.charset() == null && matching.partner(source).map(Column::charset).isEmpty()) {
      throw new Problem(
          "charset: on neither side is "
              + source.name()
              + " a column that takes any byte, as Teradata's LATIN and MySQL's latin1 do");
    }
  }

  /** The stated key, or else a primary key whose columns are all compared, or else none. */
  private List<Column> key() {
    if (rules.key().isEmpty()) {
      return Stream.of(Side.values())
          .map(this::primaryKey)
          .filter(key -> !key.isEmpty() && comparable.keySet().containsAll(key))
          .findFirst()
          .orElse(List.of());
    }
    List<Column> key =
        rules.key().stream()
            .map(name -> matching.require(Side.SOURCE, name, "key"))
            .filter(column -> !slices.isApart(Side.SOURCE, column))
            .distinct()
            .toList();
    for (Column column : key) {
      if (matching.partner(column).isEmpty()) {
        throw matching.missing(Side.TARGET, column.name(), "key");
      }
      if (!comparable.containsKey(column)) {
        throw new Problem(
            "key: "
                + column.name()
                + " is excluded, or its types on the two sides cannot be compared");
      }
    }
    return key;
  }

  /** A side's primary key as source columns; empty if one of them has no counterpart there. */
  private List<Column> primaryKey(Side side) {
    List<String> names =
        tables.get(side).key().stream()
            .filter(name ->
                matching.find(side, name).filter(column -> slices.isApart(side, column)).isEmpty())
            .toList();
    List<Column> key =
        names.stream()
            .flatMap(name ->
                matching
                    .find(side, name)
                    .flatMap(column ->
                        side == Side.SOURCE ? Optional.of(column) : matching.origin(column))
                    .stream())
            .toList();
    return key.size() == names.size() ? key : List.of();
  }

  private Map<Column, String> xorMd5() {
    Map<Column, String> charsets = new HashMap<>();
    rules
        .xorMd5()
        .forEach((name, charset) ->
            matching
                .ruled(Side.SOURCE, name, "xor_md5")
                .ifPresent(column -> {
                  Plan.Pair pair = comparable.get(column);
                  if (pair != null && pair.kind() != Kind.TEXT) {
                    throw new Problem("xor_md5: " + column.name() + " is not compared as text");
                  }
                  charsets.put(column, Rules.charset(charset));
                }));
    return charsets;
  }

  private static @Nullable Tolerance noise(Both<Column> columns, Kind kind) {
    if (kind != Kind.FLOAT) {
      return null;
    }
    return columns.source().family() == Family.SINGLE || columns.target().family() == Family.SINGLE
        ? Tolerance.SINGLE_NOISE
        : Tolerance.DOUBLE_NOISE;
  }

  /** A change that leaves the digests as they are, such as a wider varchar, leaves the id too. */
  private String id(
      List<Plan.Pair> pairs, Route route, Handling handling, Both<List<Tally>> tallies) {
    Hash hash = route.hash();
    List<String> parts =
        new ArrayList<>(
            List.of(
                check.version(),
                hash.name(),
                DIGEST_VERSION,
                slices.slicings.source().map(Slicing::zone).orElse("")));
    for (Side side : Side.values()) {
      for (Tally tally : tallies.get(side)) {
        tally
            .fields()
            .forEach(field ->
                parts.add(Names.fold(field.column().name()) + field.kind() + field.loose().text()));
        if (tally.work() instanceof Tally.Totals totals) {
          totals.columns().forEach(it -> parts.add(it.stats().toString()));
        }
      }
    }
    for (Plan.Pair pair : pairs) {
      parts.addAll(
          List.of(
              Names.fold(pair.name()),
              pair.kind().name(),
              pair.role().name(),
              pair.loose().text()));
      if (handling.masks(pair.name())) {
        parts.add("masked by " + tables.source().secrecy().keyId() + " within " + pair.tolerance());
      }
      if (hash == Hash.MD5_CELLS) {
        parts.add(pair.encoding());
      }
      if (hash.ofOneEngine()) {
        parts.add(pair.kind() == Kind.TEXT ? "" : pair.columns().source().baseType());
      }
      if (hash == Hash.XXH64 || hash == Hash.DUCKDB) {
        parts.add("scale " + pair.scale(hash, route.pushesDown()));
      }
      for (Side side : Side.values()) {
        boolean readInZone =
            pair.kind() == Kind.INSTANT && pair.columns().get(side).family() != Family.INSTANT;
        parts.add(requireNonNullElse(pair.columns().get(side).charset(), ""));
        parts.add(readInZone ? tables.get(side).zone() : ZoneOffset.UTC.getId());
      }
    }
    return Ids.of(parts);
  }
}
