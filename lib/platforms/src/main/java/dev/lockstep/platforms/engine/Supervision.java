package dev.lockstep.platforms.engine;

import dev.lockstep.model.Threads;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What a job imposes on a session while it has it.
 *
 * @param label a comment that goes in front of each query
 * @param onTimeout stops the session's query
 */
record Supervision(String label, Meter meter, @Nullable Duration timeout, Runnable onTimeout) {
  /** Made only where a platform has a time-out. */
  private static final class Alarms {
    static final ScheduledThreadPoolExecutor TIMER =
        new ScheduledThreadPoolExecutor(1, Threads.named("timeout"));

    static {
      TIMER.setRemoveOnCancelPolicy(true);
    }
  }

  static String label(String purpose) {
    var text = new StringBuilder("/* lockstep ");
    purpose
        .codePoints()
        .limit(200)
        .map(c -> Character.isLetterOrDigit(c) || " ._-/=".indexOf(c) >= 0 ? c : '_')
        .forEach(text::appendCodePoint);
    return text + " */ ";
  }

  /** A command such as SHOW is not parsed as SQL everywhere, and reads no rows. */
  void send(String sql, Session.Sender sender) throws SQLException {
    // To stop a query may block, which must not hold up the other alarms.
    ScheduledFuture<?> alarm =
        timeout == null
            ? null
            : Alarms.TIMER.schedule(
                () -> Threads.named("stop").newThread(onTimeout).start(),
                timeout.toMillis(),
                TimeUnit.MILLISECONDS);
    try {
      sender.send(
          sql.startsWith("select") || sql.startsWith("copy") || sql.startsWith("locking")
              ? label + sql
              : sql);
    } finally {
      if (alarm != null) {
        alarm.cancel(false);
      }
    }
  }
}
