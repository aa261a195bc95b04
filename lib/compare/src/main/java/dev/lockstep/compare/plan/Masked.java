package dev.lockstep.compare.plan;

import dev.lockstep.model.Both;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Sort;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.value.Family;
import dev.lockstep.model.value.Kind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Which columns' values may not be shown, whether or not they are compared. What one side masks
 * both do, or the other would give the values away.
 */
record Masked(List<String> stated, Both<Description> tables, Matching matching) {
  boolean has(Side side, Column column) {
    return byPlatform(side, column) || byOthers(side, column);
  }

  /** Through the check, or the platform of the column that it faces. */
  boolean byOthers(Side side, Column column) {
    Optional<Column> faced = matching.facing(side, column);
    List<Column> both = Stream.concat(Stream.of(column), faced.stream()).toList();
    Sort sort =
        Sort.of(faced.flatMap(other -> Kinds.of(column, other)).orElse(Kind.of(column.family())));
    return faced
            .filter(other -> byPlatform(side.other(), other) && !byPlatform(side, column))
            .isPresent()
        || stated.stream()
            .anyMatch(name ->
                Sort.named(name)
                    .map(sort::equals)
                    .orElseGet(() ->
                        Stream.of(Side.values())
                            .flatMap(each -> matching.find(each, name).stream())
                            .anyMatch(both::contains)));
  }

  /** A mask that is passed over would show its column. */
  void check(Both<Description> described, boolean strict) {
    boolean untyped =
        described.source().columns().stream().anyMatch(it -> it.family() == Family.UNTYPED)
            && described.target().columns().stream().anyMatch(it -> it.family() == Family.UNTYPED);
    for (String name : stated) {
      Optional<Sort> sort = Sort.named(name);
      if (sort.isEmpty() && strict && matching.find(Side.TARGET, name).isEmpty()) {
        matching.require(Side.SOURCE, name, "mask");
      }
      if (untyped && sort.filter(it -> it != Sort.TEXT).isPresent()) {
        throw new Problem(
            "mask: these files' columns have no types, so "
                + name
                + " would miss them; name the columns");
      }
    }
  }

  private boolean byPlatform(Side side, Column column) {
    return tables.get(side).secrecy().masked().contains(column.name());
  }
}
