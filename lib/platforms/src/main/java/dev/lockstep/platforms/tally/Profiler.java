package dev.lockstep.platforms.tally;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Words;
import dev.lockstep.model.config.Sort;
import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.measure.Cost;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Role;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.profile.Expectations;
import dev.lockstep.model.profile.Expected;
import dev.lockstep.model.profile.Holding;
import dev.lockstep.model.profile.Profile;
import dev.lockstep.model.profile.ProfileSpec;
import dev.lockstep.model.rule.Metric;
import dev.lockstep.model.rule.Stat;
import dev.lockstep.model.rule.Tallied;
import dev.lockstep.model.rule.Tally;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.platforms.scan.Mask;
import dev.lockstep.platforms.scan.RowSource;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes one table: in one scan where its rows may stream, and otherwise in a few queries. */
public final class Profiler {
  private static final int VALUES_SHOWN = 10;

  private final ProfileSpec spec;
  private final Description table;
  private final RowSource source;
  private final Set<String> masked = new HashSet<>();

  /** The source reads the table under the spec's filter. */
  public Profiler(ProfileSpec spec, Description table, RowSource source) {
    this.spec = spec;
    this.table = table;
    this.source = source;
    masked.addAll(table.secrecy().masked());
    for (String name : spec.mask()) {
      Sort.named(name)
          .ifPresentOrElse(
              sort ->
                  table.columns().stream()
                      .filter(it ->
                          it.family() == Family.UNTYPED || Sort.of(Kind.of(it.family())) == sort)
                      .forEach(it -> masked.add(it.name())),
              () ->
                  masked.add(
                      Names.find(name, table.columns(), Column::name)
                          .orElseThrow(() ->
                              new Problem(
                                  "mask: there is no column " + name + " in " + spec.table()))
                          .name()));
    }
  }

  public Profile profile(String id, Supplier<Cost> cost) {
    Instant start = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    List<List<Tally.Asked>> readings = table.columns().stream().map(this::readings).toList();
    List<Tally.Asked> asked = readings.stream().flatMap(List::stream).toList();
    Optional<Tallied.Group> all =
        groups(
                List.of(
                    new Tally(
                        new Tally.Totals(List.of(), asked),
                        List.of(),
                        List.of(),
                        asked.stream().allMatch(this::inSql))))
            .getFirst();
    long rows = all.map(Tallied.Group::rows).orElse(0L);
    Function<Tally.Asked, Tallied.Totals> totals =
        it ->
            all.map(group -> group.columns().get(asked.indexOf(it)))
                .orElse(new Tallied.Totals(Map.of(), List.of(), List.of()));
    List<Tally.Asked> chosen =
        readings.stream()
            .filter(some -> !some.isEmpty())
            .map(some ->
                some.stream()
                    .skip(1)
                    .filter(it -> isWhole(totals.apply(it)) || isLimitedAs(it.field()))
                    .findFirst()
                    .orElse(some.getFirst()))
            .toList();
    List<Profile.Field> columns =
        chosen.stream().map(it -> field(it, totals.apply(it), rows)).toList();
    List<Profile.Held> held = Holding.of(spec.expect(), rows, columns, failing(chosen));
    long broken = held.stream().filter(it -> it.status() != Status.GREEN).count();
    List<String> unread =
        table.columns().stream()
            .filter(it -> it.family() == Family.UNREADABLE)
            .map(Column::name)
            .toList();
    String summary =
        Words.count(rows, "row")
            + ", "
            + Words.count(columns.size(), "column")
            + (held.isEmpty()
                ? ""
                : "; "
                    + (held.size() - broken)
                    + " of "
                    + Words.count(held.size(), "expectation")
                    + " met")
            + (unread.isEmpty() ? "" : "; cannot read " + Words.list(unread));
    return new Profile(
        id,
        spec.name(),
        spec.platform(),
        spec.table(),
        broken > 0 ? Status.RED : unread.isEmpty() ? Status.GREEN : Status.YELLOW,
        summary,
        rows,
        columns.stream().map(Profiler::brief).toList(),
        held,
        null,
        cost.get(),
        start);
  }

  /** A file's text is also tried as numbers and as times. */
  private List<Tally.Asked> readings(Column column) {
    return switch (column.family()) {
      case UNREADABLE -> List.of();
      case UNTYPED ->
          Stream.of(Kind.TEXT, Kind.NUMBER, Kind.DATE)
              .limit(masked.contains(column.name()) ? 1 : 3)
              .map(kind ->
                  ask(
                      new Scan.Field(
                          column.as(column.type(), Family.TEXT),
                          kind,
                          Role.EXACT,
                          null,
                          null,
                          null,
                          null)))
              .toList();
      default -> List.of(ask(Scan.Field.of(column)));
    };
  }

  private Tally.Asked ask(Scan.Field field) {
    boolean hidden = masked.contains(field.column().name());
    Set<Stat> stats =
        metrics(field).stream()
            .flatMap(metric -> metric.needs().stream())
            .collect(Collectors.toSet());
    int allowed =
        expected(field)
            .mapToInt(it -> requireNonNullElse(it.values(), List.of()).size())
            .max()
            .orElse(0);
    return new Tally.Asked(
        field,
        stats,
        hidden || !stats.contains(Stat.DISTINCT) ? 0 : Math.max(Expected.MOST_CODES, allowed + 1));
  }

  /** Where rows may not travel, those that SQL can take. */
  private List<Metric> metrics(Scan.Field field) {
    return Metric.fitting(field.kind()).stream()
        .filter(metric -> metric.discreet() || !masked.contains(field.column().name()))
        .filter(metric ->
            table.abilities().streaming() != Streaming.FORBID
                || Tally.obstacle(field, metric.needs(), table).isEmpty())
        .toList();
  }

  private boolean inSql(Tally.Asked asked) {
    return Tally.obstacle(asked.field(), asked.stats(), table).isEmpty();
  }

  private static boolean isWhole(Tallied.Totals totals) {
    return totals.stats().containsKey(Stat.MIN)
        && requireNonNull(Metric.IRREGULAR.of(0, totals.stats())).signum() == 0;
  }

  /** A limit says what a file's column is meant to hold. */
  private boolean isLimitedAs(Scan.Field field) {
    return expected(field)
        .flatMap(it -> Stream.of(it.range().min(), it.range().max()))
        .filter(Objects::nonNull)
        .anyMatch(limit -> limit.matches("\\d{4}-\\d\\d.*") == field.kind().temporal());
  }

  private Stream<Expectations.OfColumn> expected(Scan.Field field) {
    return spec.expect().columns().entrySet().stream()
        .filter(it -> it.getKey().equalsIgnoreCase(field.column().name()))
        .map(Map.Entry::getValue);
  }

  private Profile.Field field(Tally.Asked asked, Tallied.Totals totals, long rows) {
    Scan.Field field = asked.field();
    Map<String, @Nullable String> statistics = new LinkedHashMap<>();
    metrics(field)
        .forEach(metric ->
            statistics.put(
                metric.label(), metric.show(metric.of(rows, totals.stats()), field.kind())));
    return new Profile.Field(
        field.column().name(),
        field.column().type(),
        field.kind(),
        masked.contains(field.column().name()),
        statistics,
        totals.frequent().stream()
            .map(it ->
                new Profile.Frequent(requireNonNullElse(it.values().getFirst(), ""), it.rows()))
            .toList(),
        totals.histogram());
  }

  /** All of a code's values; of another column's, the commonest that repeat. */
  private static Profile.Field brief(Profile.Field column) {
    return column.count(Metric.DISTINCT) <= Expected.MOST_CODES
        ? column
        : new Profile.Field(
            column.name(),
            column.type(),
            column.kind(),
            column.masked(),
            column.statistics(),
            column.frequent().stream().filter(it -> it.rows() > 1).limit(VALUES_SHOWN).toList(),
            column.histogram());
  }

  /** As in a CHECK constraint, a row for which a condition is NULL does not fail it. */
  private List<Long> failing(List<Tally.Asked> columns) {
    Description typed =
        table.with(
            columns.stream()
                .map(Tally.Asked::field)
                .map(it ->
                    !it.column().holdsText() || it.kind() == Kind.TEXT
                        ? it.column()
                        : it.kind() == Kind.NUMBER
                            ? it.column().as("numeric", Family.EXACT)
                            : it.column().as("timestamp", Family.TIMESTAMP))
                .toList(),
            List.of());
    List<Tally> tallies =
        spec.expect().conditions().values().stream()
            .map(sql ->
                new Tally(
                    new Tally.Totals(List.of(), List.of()),
                    List.of("not (" + sql + "\n)"),
                    Tally.namedIn(List.of(sql, requireNonNullElse(spec.where(), "")), typed),
                    true))
            .toList();
    return groups(tallies).stream()
        .map(group -> group.map(Tallied.Group::rows).orElse(0L))
        .toList();
  }

  private List<Optional<Tallied.Group>> groups(List<Tally> tallies) {
    try (var tallier = new Tallier(source, List.of(), tallies, _ -> table)) {
      return Mask.quietly(!masked.isEmpty() && table.secrecy().masked().isEmpty(), tallier::finish)
          .getFirst()
          .stream()
          .map(it -> ((Tallied.Groups) it).groups().stream().findFirst())
          .toList();
    }
  }
}
