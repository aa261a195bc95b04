package dev.lockstep.model;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** How a name that a user typed finds its table, column or key. */
public final class Names {
  private Names() {}

  public static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** The exact matches, or failing that, all that match without regard to case. */
  public static <T> List<T> matches(
      String wanted, Collection<T> candidates, Function<T, String> name) {
    List<T> exact = candidates.stream().filter(c -> name.apply(c).equals(wanted)).toList();
    return exact.isEmpty()
        ? candidates.stream().filter(c -> name.apply(c).equalsIgnoreCase(wanted)).toList()
        : exact;
  }

  /** The one match, if any. Several are a problem: to guess would compare the wrong thing. */
  public static <T> Optional<T> find(
      String wanted, Collection<T> candidates, Function<T, String> name) {
    List<T> found = matches(wanted, candidates, name);
    if (found.size() > 1) {
      throw new Problem(
          "'"
              + wanted
              + "' is ambiguous: it could be "
              + found.stream().map(name).collect(joining(" or ")));
    }
    return found.stream().findFirst();
  }

  public static Optional<String> nearest(String wanted, Collection<String> known) {
    return known.stream().min(Comparator.comparingInt(name -> distance(wanted, name)));
  }

  /** The known name that is a slip of the hand away, if there is one. */
  public static Optional<String> misspelt(String wanted, Collection<String> known) {
    return nearest(wanted, known).filter(name -> distance(wanted, name) <= 2);
  }

  /** A suggestion to append to a message, or nothing. */
  public static String hint(String wanted, Collection<String> known) {
    return misspelt(wanted, known).map(name -> " (did you mean '" + name + "'?)").orElse("");
  }

  private static int distance(String a, String b) {
    return LevenshteinDistance.getDefaultInstance().apply(fold(a), fold(b));
  }
}
