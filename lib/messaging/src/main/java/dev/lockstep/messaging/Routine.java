package dev.lockstep.messaging;

import dev.lockstep.model.Problem;
import dev.lockstep.model.Threads;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/**
 * A job on its own thread, run at intervals and whenever it is woken. A failure is logged, and it
 * goes on.
 */
public final class Routine implements AutoCloseable {
  private static final Logger LOG = Logger.getLogger(Routine.class);

  private final String name;
  private final Duration interval;
  private final Runnable job;
  private final Semaphore wakeUps = new Semaphore(0);
  private final Thread thread;
  private volatile boolean closed;

  public Routine(String name, Duration interval, Runnable job) {
    this.name = name;
    this.interval = interval;
    this.job = job;
    thread = Threads.named(name).newThread(this::loop);
  }

  public void start() {
    thread.start();
  }

  public void wake() {
    wakeUps.release();
  }

  @Override
  public void close() {
    closed = true;
    wake();
  }

  private void loop() {
    String lastFailure = "";
    while (!closed) {
      try {
        job.run();
        lastFailure = "";
      } catch (RuntimeException e) {
        String failure = Problem.of(e).getMessage();
        if (!closed && !failure.equals(lastFailure)) {
          LOG.warnf("%s failed, and will be tried again: %s", name, failure);
        }
        lastFailure = failure;
      }
      try {
        if (wakeUps.tryAcquire(interval.toMillis(), TimeUnit.MILLISECONDS)) {
          wakeUps.drainPermits();
        }
      } catch (InterruptedException e) {
        return;
      }
    }
  }
}
