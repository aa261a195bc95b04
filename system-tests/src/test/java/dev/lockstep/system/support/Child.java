package dev.lockstep.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;

/** A process that a test started, with its output in a file. */
public final class Child implements AutoCloseable {
  private final Process process;
  private final Path log;

  public Child(List<String> command, Map<String, String> environment, Path folder) {
    try {
      log = Files.createTempFile(folder, "output", ".log");
      var builder =
          new ProcessBuilder(command)
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .redirectOutput(log.toFile());
      builder.environment().putAll(environment);
      process = builder.start();
      process.getOutputStream().close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String output() {
    try {
      return new String(Files.readAllBytes(log), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  /**
   * Fails at once, with the output, if the process ends first. One that is never ready is killed.
   */
  public Child awaitUntil(Callable<Boolean> ready) {
    try {
      Awaitility.await()
          .atMost(Duration.ofMinutes(5))
          .pollInterval(Duration.ofMillis(200))
          .ignoreExceptions()
          .until(() -> !process.isAlive() || ready.call());
    } catch (ConditionTimeoutException e) {
      kill();
    }
    assertThat(process.isAlive()).as(this::output).isTrue();
    return this;
  }

  public int exitStatus() {
    return process.onExit().orTimeout(5, TimeUnit.MINUTES).join().exitValue();
  }

  public void kill() {
    process.destroyForcibly();
    exitStatus();
  }

  @Override
  public void close() {
    process.destroy();
    exitStatus();
  }
}
