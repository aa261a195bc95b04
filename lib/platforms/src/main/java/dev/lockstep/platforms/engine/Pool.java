package dev.lockstep.platforms.engine;

import dev.lockstep.model.config.PlatformConfig;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.LongAdder;

/** A platform's connections: no more at once than its limit, reused while work keeps coming. */
public final class Pool implements AutoCloseable {
  private static final Duration TRUSTED_IDLE = Duration.ofSeconds(1);
  private static final Duration LONGEST_IDLE = Duration.ofMinutes(1);

  private record Idle(Session session, long sinceNanos) {
    boolean longerThan(Duration limit) {
      return System.nanoTime() - sinceNanos > limit.toNanos();
    }
  }

  private interface Attempt {
    void run() throws SQLException;
  }

  final Logins logins;
  final PlatformConfig config;
  final Semaphore permits;
  final LongAdder rowsRead = new LongAdder();
  private final Deque<Idle> idle = new ConcurrentLinkedDeque<>();
  private final Set<Session> busy = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  public Pool(Engine engine, PlatformConfig config) {
    logins = new Logins(engine, config);
    this.config = config;
    permits = new Semaphore(config.concurrency(), true);
  }

  /** Closes the connections that have had no work for a while. */
  public void closeIdle() {
    for (Idle entry : List.copyOf(idle)) {
      if ((closed || entry.longerThan(LONGEST_IDLE)) && idle.remove(entry)) {
        quietly(entry.session()::close);
      }
    }
  }

  /** Also stops the queries that are running, on the server. */
  @Override
  public void close() {
    closed = true;
    List.copyOf(busy).forEach(this::abandon);
    closeIdle();
  }

  public long rowsRead() {
    return rowsRead.sum();
  }

  boolean closed() {
    return closed;
  }

  /** The caller holds a permit, and will give the session back or abandon it. */
  Session take() throws SQLException {
    for (Idle entry = idle.poll(); entry != null; entry = idle.poll()) {
      busy.add(entry.session());
      if (!entry.longerThan(TRUSTED_IDLE) || entry.session().answers()) {
        return entry.session();
      }
      abandon(entry.session());
    }
    Session session = logins.open();
    busy.add(session);
    return session;
  }

  void giveBack(Session session) {
    if (!busy.remove(session)) {
      return;
    }
    if (logins.engine() instanceof InProcess) {
      quietly(session::close);
    } else {
      idle.push(new Idle(session, System.nanoTime()));
    }
  }

  /** Cancels the session's query, and drops its connection. */
  void abandon(Session session) {
    if (busy.remove(session)) {
      quietly(() -> logins.engine().cancel(session));
      quietly(session::abort);
    }
  }

  private static void quietly(Attempt attempt) {
    try {
      attempt.run();
    } catch (SQLException | RuntimeException e) {
      // The connection is on its way out, and its further failures change nothing.
    }
  }
}
