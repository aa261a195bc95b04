package dev.lockstep.compare.plan;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Both;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.Words;
import dev.lockstep.model.config.Acceptance;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.ColumnRules;
import dev.lockstep.model.config.Handling;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Tolerance;
import dev.lockstep.model.value.Veiled;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the columns that a check's {@link Handling} and its platforms' masks are about. */
record Handler(
    Check check,
    Both<Description> tables,
    Matching matching,
    Masked secret,
    Map<Column, Plan.Pair> comparable) {
  Handling resolve(List<Column> key) {
    Handling stated = check.rules().handling();
    Set<Column> masked =
        tables.source().columns().stream()
            .filter(it -> secret.has(Side.SOURCE, it))
            .collect(Collectors.toSet());
    List<String> names =
        comparable.keySet().stream().filter(masked::contains).map(Column::name).toList();
    if (!names.isEmpty()) {
      checkKeys();
    }
    // In a file with no header, the first row's values would be listed as names.
    List<String> lacking =
        matching.columns(Side.SOURCE).stream()
            .filter(column -> masked.contains(column) && matching.partner(column).isEmpty())
            .map(Column::name)
            .toList();
    if (!lacking.isEmpty() && tables.target().isFiles()) {
      throw new Problem("mask: the target's header lacks " + Words.list(lacking));
    }

    List<Acceptance> accepted = new ArrayList<>();
    for (Acceptance each : stated.accept()) {
      matching
          .ruled(Side.SOURCE, each.column(), "accept")
          .ifPresent(column -> {
            obstacle(column, key, masked)
                .ifPresent(why -> {
                  throw new Problem("accept: " + column.name() + " " + why);
                });
            accepted.add(each.on(column.name()));
          });
    }
    return new Handling(names, accepted, stated.settle(), stated.causes());
  }

  /**
   * As much of a masked column's tolerance as its tokens may keep. With no key, all rows could be
   * held against each other.
   */
  @Nullable Tolerance underMask(
      Plan.Pair pair, Tolerance wanted, @Nullable Tolerance noise, boolean keyed) {
    List<Side> guarding = Stream.of(Side.values()).filter(side -> masks(side, pair)).toList();
    if (keyed
        && Veiled.keep(wanted)
        && guarding.stream()
            .allMatch(side ->
                requireNonNullElse(tables.get(side).defaults(), ColumnRules.NONE)
                    .tolerates(pair.columns().get(side), wanted))) {
      return wanted;
    }
    boolean storedAsFloats =
        guarding.stream()
            .allMatch(side ->
                Kind.of(pair.columns().get(side).family()) == Kind.FLOAT
                    && !tables.get(side).isFiles());
    return noise != null && wanted.covers(noise) && storedAsFloats ? noise : null;
  }

  private boolean masks(Side side, Plan.Pair pair) {
    return tables.get(side).secrecy().masked().contains(pair.columns().get(side).name());
  }

  private void checkKeys() {
    Both<String> platforms = check.tables().map(Check.TableRef::platform);
    for (Side side : Side.values()) {
      if (tables.get(side).secrecy().keyId() == null) {
        throw new Problem(
            "a column is masked, so the config of the collector of "
                + platforms.get(side)
                + " needs a mask_key");
      }
    }
    if (!Objects.equals(tables.source().secrecy().keyId(), tables.target().secrecy().keyId())) {
      throw new Problem(
          "a column is masked, so the collectors of "
              + platforms.source()
              + " and "
              + platforms.target()
              + " need the same mask_key");
    }
  }

  private Optional<String> obstacle(Column column, List<Column> key, Set<Column> masked) {
    Plan.Pair pair = comparable.get(column);
    if (key.contains(column)) {
      return Optional.of("is in the key; a rule such as trim or source_sql can make keys match");
    }
    if (masked.contains(column)) {
      return Optional.of("is masked, so its values cannot be examined");
    }
    return Optional.of("is binary, and such values are not examined in every row")
        .filter(_ -> pair != null && pair.kind() == Kind.BINARY);
  }
}
