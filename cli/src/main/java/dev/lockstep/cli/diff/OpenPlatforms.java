package dev.lockstep.cli.diff;

import dev.lockstep.platforms.Platform;
import java.util.List;

/**
 * Closes some platforms, and so cancels their queries on the servers, when a command ends or is
 * interrupted.
 */
public final class OpenPlatforms implements AutoCloseable {
  private final List<Platform> platforms;
  private final Thread onInterrupt = new Thread(this::stop);

  public OpenPlatforms(Platform... platforms) {
    this.platforms = List.of(platforms);
    Runtime.getRuntime().addShutdownHook(onInterrupt);
  }

  @Override
  public void close() {
    stop();
    Runtime.getRuntime().removeShutdownHook(onInterrupt);
  }

  private void stop() {
    platforms.forEach(Platform::close);
  }
}
