package dev.lockstep.compare.onboard;

import dev.lockstep.model.Names;
import java.util.List;
import java.util.regex.Pattern;

/** A name as its words, however they are joined. */
final class Spelling {
  private static final Pattern BETWEEN_WORDS =
      Pattern.compile("[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})");

  private Spelling() {}

  static List<String> words(String name) {
    return BETWEEN_WORDS
        .splitAsStream(name)
        .filter(word -> !word.isEmpty())
        .map(Names::fold)
        .toList();
  }

  /** OrderDate and ORDER_DATE are order_date. */
  static String snake(String name) {
    return String.join("_", words(name));
  }

  /** OrderDate and ORDER_DATE are orderdate. */
  static String bare(String name) {
    return String.join("", words(name));
  }

  /** Of a table's name, what one of its rows may be called: for ods_orders, order and orders. */
  static List<String> things(String table) {
    List<String> words = words(table);
    return words.stream()
        .flatMap(word ->
            List.of(
                word,
                word.replaceFirst("s$", ""),
                word.replaceFirst("ies$", "y"),
                word.replaceFirst("es$", ""))
                .stream())
        .distinct()
        .toList();
  }
}
