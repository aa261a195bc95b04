package dev.lockstep.cli.terminal;

import dev.lockstep.model.Threads;
import dev.lockstep.model.Words;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Says on standard error how long work is going: in place on a terminal, and now and then in a log.
 */
public final class ProgressLine implements AutoCloseable {
  private static final String ERASE = "\r\u001b[K";

  // A line that wraps could not be erased.
  private static final String WRAP_OFF = "\u001b[?7l";
  private static final String WRAP_ON = "\u001b[?7h";

  private final PrintWriter err;
  private final Supplier<String> status;
  private final long start = System.nanoTime();
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Threads.named("progress"));
  private final ScheduledFuture<?> ticks;
  private boolean shown;

  public ProgressLine(PrintWriter err, Supplier<String> status) {
    this.err = err;
    this.status = status;
    ticks =
        Terminal.interactive()
            ? timer.scheduleAtFixedRate(this::show, 1000, 200, TimeUnit.MILLISECONDS)
            : timer.scheduleAtFixedRate(this::show, 10, 60, TimeUnit.SECONDS);
  }

  /** Clears the line for other output. */
  public synchronized void interrupt(Runnable output) {
    if (shown) {
      err.append(ERASE).flush();
    }
    shown = false;
    output.run();
  }

  @Override
  public void close() {
    interrupt(() -> ticks.cancel(false));
    timer.shutdown();
  }

  private synchronized void show() {
    if (ticks.isCancelled()) {
      return;
    }
    String line =
        Words.duration(Duration.ofNanos(System.nanoTime() - start).truncatedTo(ChronoUnit.SECONDS))
            + "  "
            + status.get();
    shown = Terminal.interactive();
    err.append(shown ? ERASE + WRAP_OFF + line + WRAP_ON : line + "\n").flush();
  }
}
