package dev.lockstep.platforms.engine;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.Problem;
import dev.lockstep.model.Words;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** One job's use of a {@link Pool}. The job can be cancelled while others go on. */
public final class Sessions {
  /** Something to do on a connection. */
  public interface Work<T> {
    T run(Session session) throws SQLException;
  }

  private final Pool pool;
  private final String platform;
  private final Set<Session> held = ConcurrentHashMap.newKeySet();
  private final String label;
  private final Meter meter;
  private volatile boolean cancelled;
  private volatile int spare = Integer.MAX_VALUE;

  /** The purpose is named in each query's label. */
  public Sessions(Pool pool, String purpose) {
    this.pool = pool;
    platform = pool.config.name();
    label = Supervision.label(purpose);
    meter = new Meter(pool.rowsRead);
  }

  public Meter meter() {
    return meter;
  }

  /** How many connections beside the first one scan may take. */
  public int spare() {
    return spare;
  }

  public void allowSpare(int connections) {
    spare = connections;
  }

  /**
   * Runs the work, and turns a failure into a {@link Problem} that holds no secret.
   *
   * @param doing completes "cannot ...", as in "read orders"
   */
  public <T> T run(String doing, Work<T> work) {
    pool.permits.acquireUninterruptibly();
    return withPermit(doing, work);
  }

  /** Likewise, but does nothing unless a connection is free that no other work waits for. */
  public void runIfSpare(String doing, Work<?> work) {
    if (!othersWait() && pool.permits.tryAcquire()) {
      withPermit(doing, work);
    }
  }

  /** The engine that the server has shown itself to be. The first call connects. */
  public Engine engine() {
    if (!pool.logins.identified()) {
      run("connect", session -> true);
    }
    return pool.logins.engine();
  }

  /** Likewise, but without connecting: until then, the one that the URL stands for. */
  public Engine presumedEngine() {
    return pool.logins.engine();
  }

  public boolean othersWait() {
    return pool.permits.hasQueuedThreads();
  }

  private <T> T withPermit(String doing, Work<T> work) {
    try {
      Session session = take();
      held.add(session);
      Duration timeout = pool.config.limits().statementTimeout();
      var late = new AtomicBoolean();
      session.supervise(
          new Supervision(
              label,
              meter,
              timeout,
              () -> {
                late.set(true);
                abandon(session);
              }));
      long start = System.nanoTime();
      try {
        if (stopped()) {
          throw new Problem("stopped before it could " + doing + " on " + platform, null, true);
        }

        T result = work.run(session);
        pool.logins.engine().end(session);
        if (held.remove(session)) {
          pool.giveBack(session);
        }
        return result;
      } catch (SQLException e) {
        if (late.get()) {
          throw new Problem(
              "cannot "
                  + doing
                  + " on "
                  + platform
                  + " within its statement_timeout of "
                  + Words.duration(requireNonNull(timeout)));
        }
        throw problem("cannot " + doing + " on " + platform, e);
      } finally {
        meter.addNanos(System.nanoTime() - start);
        abandon(session);
      }
    } finally {
      pool.permits.release();
    }
  }

  /** Stops the job's queries on the server, and refuses further ones. */
  public void cancel() {
    cancelled = true;
    List.copyOf(held).forEach(this::abandon);
  }

  private boolean stopped() {
    return cancelled || pool.closed();
  }

  private void abandon(Session session) {
    if (held.remove(session)) {
      pool.abandon(session);
    }
  }

  private Session take() {
    try {
      return pool.take();
    } catch (SQLException e) {
      throw problem("cannot connect to " + platform, e);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new Problem("the URL of " + platform + " is malformed", pool.config.login().address());
    }
  }

  private Problem problem(String reason, SQLException failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    // Spark sends its stack trace.
    String detail = String.valueOf(failure.getMessage()).replaceFirst("(?s)\\n\\tat .*", "");
    if (root instanceof IOException && !detail.contains(String.valueOf(root.getMessage()))) {
      detail += " (" + root.getClass().getSimpleName() + ": " + root.getMessage() + ")";
    }
    return new Problem(
        reason,
        pool.config.login().scrub(detail),
        stopped() || root instanceof IOException || pool.logins.engine().passing(failure));
  }
}
