package dev.lockstep.messaging.store;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * One table's entities within a transaction: read once, changed in memory, and written in batches.
 */
public final class Rows<E extends Stored> {
  private final Tx tx;
  private final Class<E> type;
  private final Map<String, Optional<E>> current = new HashMap<>();
  private final Map<String, E> inDatabase = new HashMap<>();
  private final Set<String> changed = new LinkedHashSet<>();

  Rows(Tx tx, Class<E> type) {
    this.tx = tx;
    this.type = type;
  }

  /** Reads in one query those that {@link #find} would otherwise read one by one. */
  public void preload(Collection<String> ids) {
    Object[] unknown = ids.stream().distinct().filter(id -> !current.containsKey(id)).toArray();
    if (unknown.length > 0) {
      adopt(
          tx.await(session -> session.get(type, unknown)).stream()
              .filter(Objects::nonNull)
              .toList());
      ids.forEach(id -> current.putIfAbsent(id, Optional.empty()));
    }
  }

  public Optional<E> find(String id) {
    preload(List.of(id));
    return requireNonNull(current.get(id));
  }

  /** The entities that an HQL query finds, after all changes so far are written. */
  public List<E> select(String hql, Object... parameters) {
    flush();
    return adopt(
        tx.await(session ->
            Tx.bind(session.createSelectionQuery(hql, type), parameters).getResultList()));
  }

  /** Likewise, for what only SQL can say. The query gives ids, each with a number. */
  public Map<String, Long> selectNumbers(String sql, Object... parameters) {
    flush();
    Map<String, Long> numbers = new LinkedHashMap<>();
    tx.await(session ->
            Tx.bind(session.createNativeQuery(sql, Object[].class), parameters).getResultList())
        .forEach(row -> numbers.put((String) row[0], (Long) row[1]));
    preload(numbers.keySet());
    return numbers;
  }

  /** Saves an entity whose id was looked for, or is certainly new. */
  public void put(E entity) {
    current.put(entity.id(), Optional.of(entity));
    changed.add(entity.id());
  }

  public void remove(E entity) {
    current.put(entity.id(), Optional.empty());
    changed.add(entity.id());
  }

  /** For a query of another table that must see these changes. */
  public void flush() {
    List<E> inserts = new ArrayList<>();
    List<E> updates = new ArrayList<>();
    List<E> deletes = new ArrayList<>();
    for (String id : changed) {
      E entity = requireNonNull(current.get(id)).orElse(null);
      if (entity != null) {
        (inDatabase.put(id, entity) == null ? inserts : updates).add(entity);
      } else if (inDatabase.containsKey(id)) {
        deletes.add(inDatabase.remove(id));
      }
    }
    changed.clear();
    if (!inserts.isEmpty()) {
      tx.run(session -> session.insertMultiple(inserts));
    }
    if (!updates.isEmpty()) {
      tx.run(session -> session.updateMultiple(updates));
    }
    if (!deletes.isEmpty()) {
      tx.run(session -> session.deleteMultiple(deletes));
    }
  }

  private List<E> adopt(List<E> entities) {
    for (E entity : entities) {
      inDatabase.put(entity.id(), entity);
      current.put(entity.id(), Optional.of(entity));
    }
    return entities;
  }
}
