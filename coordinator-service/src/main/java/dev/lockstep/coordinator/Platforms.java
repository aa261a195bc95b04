package dev.lockstep.coordinator;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.messaging.store.Rows;
import dev.lockstep.messaging.store.Tx;
import dev.lockstep.model.Json;
import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.Limits;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The platforms for which a collector has ever reported, within one transaction. */
final class Platforms {
  private final Rows<PlatformRow> rows;
  private @Nullable Map<String, PlatformState> states;

  Platforms(Tx tx) {
    rows = tx.rows(PlatformRow.class);
  }

  Map<String, PlatformState> all() {
    if (states == null) {
      states =
          rows.select("from CoordinatorPlatform").stream()
              .collect(
                  Collectors.toMap(
                      row -> row.id,
                      row -> Json.read(row.document, PlatformState.class),
                      (first, _) -> first,
                      TreeMap::new));
    }
    return states;
  }

  PlatformState named(String name) {
    return Optional.ofNullable(all().get(name)).orElseThrow(() -> unserved(name, all().keySet()));
  }

  static Problem unserved(String name, Set<String> known) {
    return new Problem("no collector serves the platform '" + name + "'" + Names.hint(name, known));
  }

  boolean isPaused(String name) {
    return all().containsKey(name) && named(name).paused;
  }

  boolean hold(Check check) {
    return isPaused(check.tables().source().platform())
        || isPaused(check.tables().target().platform());
  }

  /** Returns whether they have changed. */
  boolean setLimits(String name, Limits limits) {
    PlatformState state = all().computeIfAbsent(name, _ -> new PlatformState());
    boolean changed = !state.limits.equals(limits);
    state.limits = limits;
    return changed;
  }

  void save() {
    requireNonNullElse(states, Map.<String, PlatformState>of())
        .forEach((name, state) -> {
          var row = new PlatformRow(name, state);
          if (rows.find(name).filter(old -> old.document.equals(row.document)).isEmpty()) {
            rows.put(row);
          }
        });
    rows.flush();
  }
}
