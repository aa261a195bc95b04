package dev.lockstep.messaging.store;

import dev.lockstep.messaging.Received;
import dev.lockstep.messaging.Routine;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Threads;
import io.quarkus.vertx.core.runtime.context.VertxContextSafetyToggle;
import io.smallrye.common.vertx.VertxContext;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.sqlclient.DatabaseException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.hibernate.reactive.mutiny.Mutiny;
import org.jboss.logging.Logger;

/**
 * A service's schema and outbox. Its transactions run one at a time across all instances of the
 * service, so the logic has no races to think about; speed comes from doing a batch in each.
 */
public final class Store {
  private static final Logger LOG = Logger.getLogger(Store.class);
  private static final Duration RETRY = Duration.ofSeconds(1);
  private static final Pattern REFUSED_DATA = Pattern.compile("(22|23|54).*");

  /**
   * A queue's statistics are always stale, and by them the planner would read it whole for each
   * task.
   */
  private static final String BEGIN =
      """
      select 1 from pg_advisory_xact_lock(hashtext('lockstep.%s')) a,
        set_config('enable_seqscan', 'off', true) b, set_config('enable_bitmapscan', 'off', true) c,
        set_config('enable_sort', 'off', true) d, set_config('jit', 'off', true) e\
      """;

  private final String service;
  private final Mutiny.SessionFactory sessions;
  private final Context eventLoop;
  private final Routine relay;
  private final ExecutorService worker;
  private volatile boolean closed;

  Store(String service, Mutiny.SessionFactory sessions, Vertx vertx, Outbox outbox) {
    this.service = service;
    this.sessions = sessions;
    eventLoop = vertx.getOrCreateContext();
    relay = new Routine(service + "-outbox", RETRY, outbox::relay);
    worker = Executors.newSingleThreadExecutor(Threads.named(service));
  }

  /** Starts to relay the outbox. */
  void start() {
    relay.start();
  }

  /** Runs the work in a transaction, and returns when that has committed. */
  public synchronized void transact(Consumer<Tx> work) {
    Context context = VertxContext.createNewDuplicatedContext(eventLoop);
    VertxContextSafetyToggle.setContextSafe(context, true);
    Executor onContext = task -> context.runOnContext(_ -> task.run());
    var fault = new AtomicReference<RuntimeException>();
    try {
      Uni.createFrom()
          .deferred(() ->
              sessions.withStatelessTransaction(session ->
                  session
                      .createNativeQuery(BEGIN.formatted(service), Integer.class)
                      .getSingleResult()
                      .emitOn(worker)
                      .map(locked -> perform(work, new Tx(service, session, context), fault))
                      .emitOn(onContext)))
          .runSubscriptionOn(onContext)
          .await()
          .indefinitely()
          .run();
    } catch (RuntimeException e) {
      throw fault.get() == null ? problem(e) : Problem.of(fault.get());
    }
  }

  /**
   * Gives a batch of messages their effect. It waits for as long as the database is away. A message
   * that cannot be read or acted on becomes a dead letter, and the others go on.
   */
  public void consume(List<Received> messages, BiConsumer<Tx, List<Received>> handler) {
    if (messages.isEmpty()) {
      return;
    }
    try {
      persist(tx -> handler.accept(tx, messages));
    } catch (Problem e) {
      if (e.passing()) {
        throw e;
      }
      if (messages.size() == 1) {
        if (e.getCause() != null) {
          LOG.errorf(e.getCause(), "%s cannot act on a message", service);
        }
        persist(tx -> tx.send(messages.get(0).deadLetter(service, e.getMessage())));
      } else {
        consume(messages.subList(0, messages.size() / 2), handler);
        consume(messages.subList(messages.size() / 2, messages.size()), handler);
      }
    }
  }

  void close() {
    closed = true;
    relay.close();
  }

  /** A fault of the database will pass, unless it is the data that was refused. */
  static Problem problem(Throwable failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    String state =
        root instanceof DatabaseException refused
            ? refused.getSqlState()
            : root instanceof SQLException refused ? refused.getSQLState() : null;
    return new Problem(
        "the state database failed",
        String.valueOf(root.getMessage()),
        state == null || !REFUSED_DATA.matcher(state).matches());
  }

  /** Returns what is to be done after the commit. */
  private Runnable perform(Consumer<Tx> work, Tx tx, AtomicReference<RuntimeException> fault) {
    try {
      work.accept(tx);
      boolean sends = tx.finish();
      return () -> {
        if (sends) {
          relay.wake();
        }
        tx.committed();
      };
    } catch (RuntimeException e) {
      fault.set(e);
      throw e;
    }
  }

  private void persist(Consumer<Tx> work) {
    for (int failures = 0; ; failures++) {
      try {
        transact(work);
        return;
      } catch (Problem e) {
        if (!e.passing() || closed) {
          throw e;
        }
        if (failures % 60 == 0) {
          LOG.warnf("%s is waiting: %s", service, e.getMessage());
        }
        Threads.sleep(RETRY);
      }
    }
  }
}
