package dev.lockstep.platforms.engine;

import dev.lockstep.model.Problem;
import dev.lockstep.model.config.PlatformConfig;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;

/** A platform's connections: no more at once than its limit, reused while work keeps coming. */
public final class Sessions implements AutoCloseable {
  private static final Duration TRUSTED_IDLE = Duration.ofSeconds(1);
  private static final Duration LONGEST_IDLE = Duration.ofMinutes(1);
  private static final int PING_SECONDS = 5;

  /** Something to do on a connection. */
  public interface Work<T> {
    T run(Session session) throws SQLException;
  }

  private record Idle(Session session, long sinceNanos) {
    boolean longerThan(Duration limit) {
      return System.nanoTime() - sinceNanos > limit.toNanos();
    }
  }

  private final Engine engine;
  private final PlatformConfig config;
  private final Semaphore permits;
  private final Deque<Idle> idle = new ConcurrentLinkedDeque<>();
  private final Set<Session> busy = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  public Sessions(Engine engine, PlatformConfig config) {
    this.engine = engine;
    this.config = config;
    permits = new Semaphore(config.concurrency(), true);
  }

  /**
   * Runs the work, and turns a failure into a {@link Problem} that holds no secret.
   *
   * @param doing completes "cannot ...", as in "read orders"
   */
  public <T> T run(String doing, Work<T> work) {
    permits.acquireUninterruptibly();
    try {
      Session session = take();
      busy.add(session);
      try {
        if (closed) {
          throw new Problem(
              "stopped before it could " + doing + " on " + config.name(), null, true);
        }
        engine.begin(session);
        T result = work.run(session);
        engine.end(session);
        busy.remove(session);
        idle.push(new Idle(session, System.nanoTime()));
        return result;
      } catch (SQLException e) {
        throw problem("cannot " + doing + " on " + config.name(), e);
      } finally {
        if (busy.remove(session)) {
          abandon(session);
        }
      }
    } finally {
      permits.release();
    }
  }

  /** Closes the connections that have had no work for a while. */
  public void closeIdle() {
    for (Idle entry : List.copyOf(idle)) {
      if ((closed || entry.longerThan(LONGEST_IDLE)) && idle.remove(entry)) {
        quietly(
            entry.session(),
            session -> {
              session.connection().close();
              return true;
            });
      }
    }
  }

  /** Also stops the queries that are running, on the server. */
  @Override
  public void close() {
    closed = true;
    for (Session session : List.copyOf(busy)) {
      if (busy.remove(session)) {
        abandon(session);
      }
    }
    closeIdle();
  }

  private Session take() {
    for (Idle entry = idle.poll(); entry != null; entry = idle.poll()) {
      if (!entry.longerThan(TRUSTED_IDLE)
          || quietly(entry.session(), session -> session.connection().isValid(PING_SECONDS))) {
        return entry.session();
      }
      abandon(entry.session());
    }
    try {
      return new Session(engine.connect(config.login()));
    } catch (SQLException e) {
      throw problem("cannot connect to " + config.name(), e);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new Problem("the URL of " + config.name() + " is malformed", config.login().address());
    }
  }

  private void abandon(Session session) {
    quietly(
        session,
        s -> {
          engine.cancel(s);
          return true;
        });
    quietly(
        session,
        s -> {
          s.connection().abort(Runnable::run);
          return true;
        });
  }

  /** For a connection on its way out, whose further failures change nothing. */
  private static boolean quietly(Session session, Work<Boolean> action) {
    try {
      return action.run(session);
    } catch (SQLException | RuntimeException e) {
      return false;
    }
  }

  private Problem problem(String reason, SQLException failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    String detail = String.valueOf(failure.getMessage());
    if (root instanceof IOException && !detail.contains(String.valueOf(root.getMessage()))) {
      detail += " (" + root.getClass().getSimpleName() + ": " + root.getMessage() + ")";
    }
    return new Problem(
        reason,
        config.login().scrub(detail),
        closed || root instanceof IOException || engine.passing(failure));
  }
}
