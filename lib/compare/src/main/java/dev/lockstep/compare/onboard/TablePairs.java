package dev.lockstep.compare.onboard;

import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.NameRule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Pairs two sides' tables: by the stated rule, and the rest by a prefix or a suffix that their
 * names show and their columns bear out. A table that could have two partners gets none.
 */
public final class TablePairs {
  private static final int LONGEST_PREFIX = 2;

  /** A stem that more tables share, such as fact, says nothing. */
  private static final int MOST_NAMESAKES = 8;

  /**
   * A table of each side.
   *
   * @param guessedBy the rule that was inferred, as "* → ods_*"; empty for the stated one
   */
  public record Pair(Both<Entry> tables, String guessedBy) {}

  /** A name as a stem, and the pattern around it. */
  private record Cut(Entry table, String stem, String pattern) {}

  /** A rule that the names suggest, with the pairs that it would make. */
  private record Guess(Both<String> patterns, List<Both<Entry>> pairs) {
    boolean isOneSided() {
      return patterns.source().equals("*") != patterns.target().equals("*");
    }

    String text() {
      return patterns.source() + " → " + patterns.target();
    }
  }

  private final NameRule rule;
  private final Both<List<Entry>> tables;
  private final Set<Entry> taken = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Pair> pairs = new ArrayList<>();

  /** Each table's name must match its side of the rule. */
  public TablePairs(NameRule rule, Both<List<Entry>> tables) {
    this.rule = rule;
    this.tables = tables;
    pairBy((side, table) -> table.name().name());
    pairBy(this::stem);
    pairBy((side, table) -> Spelling.bare(stem(side, table)));
    pairByAffixes();
    pairs.sort(Comparator.comparing(pair -> pair.tables().source().name().name()));
  }

  public List<Pair> pairs() {
    return pairs;
  }

  public List<Entry> unpaired(Side side) {
    return tables.get(side).stream().filter(table -> !taken.contains(table)).toList();
  }

  private String stem(Side side, Entry table) {
    return rule.stem(side, table.name().name()).orElseThrow();
  }

  private void pairBy(BiFunction<Side, Entry, String> mark) {
    Both<Map<String, List<Entry>>> marked =
        Both.of(side ->
            unpaired(side).stream()
                .collect(Collectors.groupingBy(table -> mark.apply(side, table))));
    marked
        .source()
        .forEach((name, sources) -> {
          List<Entry> targets = marked.target().getOrDefault(name, List.of());
          if (sources.size() == 1
              && targets.size() == 1
              && Spelling.bare(stem(Side.SOURCE, sources.get(0)))
                  .equals(Spelling.bare(stem(Side.TARGET, targets.get(0))))) {
            take(new Both<>(sources.get(0), targets.get(0)), "");
          }
        });
  }

  /** The rule with the most pairs goes first, and of two such the simpler. */
  private void pairByAffixes() {
    List<Guess> guesses = new ArrayList<>(guesses());
    guesses.sort(
        Comparator.comparingInt((Guess it) -> -it.pairs().size())
            .thenComparingInt(it -> it.text().length()));
    var lone = new IdentityHashMap<Entry, Integer>();
    guesses.stream()
        .filter(guess -> guess.pairs().size() == 1 && guess.isOneSided())
        .map(guess -> guess.pairs().get(0))
        .flatMap(pair -> Stream.of(pair.source(), pair.target()))
        .forEach(table -> lone.merge(table, 1, Integer::sum));
    for (Guess guess : guesses) {
      List<Both<Entry>> open = guess.pairs().stream().filter(this::isOpen).toList();
      for (Both<Entry> pair : open) {
        // One pair shows no rule, unless it has no rival and one name is the other with an affix.
        boolean shown =
            open.size() > 1
                || (guess.isOneSided()
                    && lone.getOrDefault(pair.source(), 0) <= 1
                    && lone.getOrDefault(pair.target(), 0) <= 1);
        if (shown && isOpen(pair)) {
          take(pair, guess.text());
        }
      }
    }
  }

  private boolean isOpen(Both<Entry> pair) {
    return !taken.contains(pair.source()) && !taken.contains(pair.target());
  }

  private List<Guess> guesses() {
    Both<Map<String, List<Cut>>> cuts =
        Both.of(side ->
            unpaired(side).stream()
                .flatMap(table -> cuts(table, stem(side, table)).stream())
                .collect(
                    Collectors.groupingBy(Cut::stem, LinkedHashMap::new, Collectors.toList())));
    Map<Both<String>, List<Both<Entry>>> byRule = new LinkedHashMap<>();
    for (List<Cut> sources : cuts.source().values()) {
      List<Cut> targets = cuts.target().getOrDefault(sources.get(0).stem(), List.of());
      if (Math.max(sources.size(), targets.size()) <= MOST_NAMESAKES) {
        for (Cut source : sources) {
          targets.stream()
              .filter(target -> resemble(source.table(), target.table()))
              .forEach(target ->
                  byRule
                      .computeIfAbsent(
                          new Both<>(source.pattern(), target.pattern()), _ -> new ArrayList<>())
                      .add(new Both<>(source.table(), target.table())));
        }
      }
    }
    return byRule.entrySet().stream().map(it -> new Guess(it.getKey(), it.getValue())).toList();
  }

  /** A suffix of digits is part of a name: sales_2025 and sales_2026 are no copies. */
  private static List<Cut> cuts(Entry table, String name) {
    List<String> words = Spelling.words(name);
    List<Cut> cuts = new ArrayList<>();
    for (int from = 0; from <= LONGEST_PREFIX; from++) {
      for (int to = words.size(); to >= words.size() - 1 && to > from; to--) {
        List<String> pattern = new ArrayList<>(words.subList(0, from));
        pattern.add("*");
        pattern.addAll(words.subList(to, words.size()));
        if (to == words.size() || !words.get(to).matches("\\d+")) {
          cuts.add(
              new Cut(table, String.join("", words.subList(from, to)), String.join("_", pattern)));
        }
      }
    }
    return cuts;
  }

  /** Whether the target has more than half of the source's columns. */
  private static boolean resemble(Entry source, Entry target) {
    return 2 * new ColumnPairs(new Both<>(source.columns(), target.columns())).byName
        > source.columns().size();
  }

  private void take(Both<Entry> pair, String guessedBy) {
    taken.add(pair.source());
    taken.add(pair.target());
    pairs.add(new Pair(pair, guessedBy));
  }
}
