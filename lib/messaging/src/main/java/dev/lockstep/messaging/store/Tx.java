package dev.lockstep.messaging.store;

import dev.lockstep.messaging.Outgoing;
import dev.lockstep.model.Json;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Context;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.hibernate.reactive.mutiny.Mutiny;

/**
 * One transaction of a service. Its changes and its messages take effect together, or not at all.
 */
public final class Tx {
  private final String service;
  private final Mutiny.StatelessSession session;
  private final Context context;
  private final Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
  private final Map<Class<?>, Rows<?>> tables = new LinkedHashMap<>();
  private final List<Outgoing> messages = new ArrayList<>();
  private final List<Runnable> afterCommit = new ArrayList<>();

  Tx(String service, Mutiny.StatelessSession session, Context context) {
    this.service = service;
    this.session = session;
    this.context = context;
  }

  public Instant now() {
    return now;
  }

  /** The same for each call with one type. */
  @SuppressWarnings("unchecked")
  public <E extends Stored> Rows<E> rows(Class<E> type) {
    return (Rows<E>) tables.computeIfAbsent(type, _ -> new Rows<>(this, type));
  }

  public void execute(String sql, Object... parameters) {
    run(s -> bind(s.createNativeQuery(sql), parameters).executeUpdate());
  }

  public List<String> selectTexts(String sql, Object... parameters) {
    return await(s -> bind(s.createNativeQuery(sql, String.class), parameters).getResultList());
  }

  public void send(String topic, String key, String id, Object document) {
    send(Outgoing.of(service, topic, key, id, document));
  }

  public void send(Outgoing message) {
    messages.add(message);
  }

  /** For counters and logs, which a transaction that is tried again must not repeat. */
  public void afterCommit(Runnable action) {
    afterCommit.add(action);
  }

  /** Writes what is still in memory, and returns whether there are messages to relay. */
  boolean finish() {
    tables.values().forEach(Rows::flush);
    if (!messages.isEmpty()) {
      execute(
          "insert into " + service + ".outbox (messages) values (?1)",
          Json.write(new Outbox.Parcel(messages)));
    }
    return !messages.isEmpty();
  }

  void committed() {
    afterCommit.forEach(Runnable::run);
  }

  /**
   * A reactive session may be used only on its own event loop, while the caller waits on a worker.
   */
  <T> T await(Function<Mutiny.StatelessSession, Uni<T>> operation) {
    try {
      return Uni.createFrom()
          .deferred(() -> operation.apply(session))
          .runSubscriptionOn(task -> context.runOnContext(_ -> task.run()))
          .await()
          .indefinitely();
    } catch (RuntimeException e) {
      throw Store.problem(e);
    }
  }

  void run(Function<Mutiny.StatelessSession, Uni<?>> operation) {
    await(s -> operation.apply(s).replaceWithVoid());
  }

  static <Q extends Mutiny.AbstractQuery> Q bind(Q query, Object[] parameters) {
    for (int i = 0; i < parameters.length; i++) {
      query.setParameter(i + 1, parameters[i]);
    }
    return query;
  }
}
