package dev.lockstep.compare.onboard;

import dev.lockstep.compare.plan.Kinds;
import dev.lockstep.model.Both;
import dev.lockstep.model.Names;
import dev.lockstep.model.Side;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Pairs two tables' columns by name, and the rest where one was likely renamed to another. A wrong
 * guess shows at the first run, as a column that differs.
 */
final class ColumnPairs {
  private static final Set<String> NUMBER = Set.of("no", "nr", "num", "nbr", "number");

  /** In the order of the source's columns. */
  final List<Both<Column>> pairs = new ArrayList<>();

  final Map<String, String> renames = new LinkedHashMap<>();
  final Both<List<Column>> unpaired;

  /** How many of the pairs have like names. */
  final int byName;

  ColumnPairs(Both<List<Column>> columns) {
    unpaired = columns.map(ArrayList::new);
    pairBy(Function.identity());
    pairBy(Names::fold);
    int named = pairs.size();
    pairBy(Spelling::bare);
    pairWhere((a, b) -> alike(a, b) && differByAShortPrefix(a.name(), b.name()));
    pairWhere(
        (a, b) -> alike(a, b) && abbreviate(Spelling.words(a.name()), Spelling.words(b.name())));
    byName = pairs.size();
    if (byName > 0) {
      pairWhere((a, b) -> alike(a, b) && standAlike(columns, new Both<>(a, b)));
    }
    pairs
        .subList(named, pairs.size())
        .forEach(it -> renames.put(it.source().name(), it.target().name()));
    pairs.sort(Comparator.comparingInt(pair -> columns.source().indexOf(pair.source())));
  }

  Optional<Column> origin(String target) {
    return pairs.stream()
        .filter(it -> it.target().name().equals(target))
        .map(Both::source)
        .findFirst();
  }

  private void pairBy(Function<String, String> spelling) {
    Both<Map<String, List<Column>>> free =
        unpaired.map(
            side -> side.stream().collect(Collectors.groupingBy(it -> spelling.apply(it.name()))));
    for (Column source : List.copyOf(unpaired.source())) {
      Both<List<Column>> alike =
          free.map(it -> it.getOrDefault(spelling.apply(source.name()), List.of()));
      if (alike.source().size() == 1 && alike.target().size() == 1) {
        take(alike.map(it -> it.get(0)));
      }
    }
  }

  /** Only where neither column fits another. */
  private void pairWhere(BiPredicate<Column, Column> fit) {
    List<Both<Column>> fitting =
        unpaired.source().stream()
            .flatMap(source ->
                unpaired.target().stream()
                    .filter(target -> fit.test(source, target))
                    .map(target -> new Both<>(source, target)))
            .toList();
    Both<Map<Column, Long>> fits =
        Both.of(side ->
            fitting.stream()
                .collect(Collectors.groupingBy(it -> it.get(side), Collectors.counting())));
    fitting.stream()
        .filter(pair ->
            Stream.of(Side.values())
                .allMatch(side -> fits.get(side).getOrDefault(pair.get(side), 0L) == 1))
        .forEach(this::take);
  }

  private void take(Both<Column> pair) {
    pairs.add(pair);
    unpaired.source().remove(pair.source());
    unpaired.target().remove(pair.target());
  }

  /** Alone between the same neighbours. A column that a load adds has taken no other's place. */
  private boolean standAlike(Both<List<Column>> columns, Both<Column> pair) {
    Both<Integer> at = Both.of(side -> columns.get(side).indexOf(pair.get(side)));
    return !LoadColumns.isOne(pair.source())
        && !LoadColumns.isOne(pair.target())
        && IntStream.of(-1, 1)
            .mapToObj(step ->
                Both.of(side ->
                    Optional.of(at.get(side) + step)
                        .filter(i -> i >= 0 && i < columns.get(side).size())
                        .map(columns.get(side)::get)
                        .filter(it -> !LoadColumns.isOne(it))))
            .allMatch(next ->
                (next.source().isPresent() && next.target().isPresent())
                    ? pairs.contains(next.map(Optional::orElseThrow))
                    : next.source().equals(next.target()));
  }

  private static boolean alike(Column a, Column b) {
    Kind x = Kind.of(a.family());
    Kind y = Kind.of(b.family());
    return a.family() == Family.UNTYPED
        || b.family() == Family.UNTYPED
        || (Kinds.of(a, b).isPresent() && (x == Kind.TEXT) == (y == Kind.TEXT));
  }

  /** Such as o_orderkey and order_key. */
  private static boolean differByAShortPrefix(String a, String b) {
    return withoutShortPrefix(a).equals(Spelling.bare(b))
        || withoutShortPrefix(b).equals(Spelling.bare(a));
  }

  private static String withoutShortPrefix(String name) {
    List<String> words = Spelling.words(name);
    return String.join(
        "",
        words.size() > 1 && words.get(0).length() <= 2 ? words.subList(1, words.size()) : words);
  }

  /** Word by word, such as cust_no and customer_number. */
  private static boolean abbreviate(List<String> a, List<String> b) {
    return a.size() == b.size()
        && !a.isEmpty()
        && IntStream.range(0, a.size())
            .allMatch(i ->
                shortens(a.get(i), b.get(i))
                    || shortens(b.get(i), a.get(i))
                    || (NUMBER.contains(a.get(i)) && NUMBER.contains(b.get(i))));
  }

  private static boolean shortens(String brief, String full) {
    if (brief.charAt(0) != full.charAt(0)
        || !brief.replaceAll("\\D", "").equals(full.replaceAll("\\D", ""))) {
      return false;
    }
    int at = 0;
    for (int i = 1; i < brief.length() && at >= 0; i++) {
      at = full.indexOf(brief.charAt(i), at + 1);
    }
    return at >= 0;
  }
}
