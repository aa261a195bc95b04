package dev.lockstep.standalone;

import static java.util.Objects.requireNonNull;

import dev.lockstep.collector.CollectorMain;
import dev.lockstep.messaging.boot.Boot;
import dev.lockstep.messaging.boot.ServiceCommand;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Threads;
import dev.lockstep.model.config.Config;
import dev.lockstep.standalone.embedded.Broker;
import dev.lockstep.standalone.embedded.DataFolder;
import dev.lockstep.standalone.embedded.Postgres;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Deque;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The four services and their embedded servers: started in order, and stopped in reverse however
 * the process ends.
 */
public final class Stack {
  private static final Duration SERVICES_STOP = Duration.ofSeconds(20);

  private static volatile Supplier<OptionalInt> whenUp = OptionalInt::empty;

  private final Path folder;
  private final InetSocketAddress http;
  private final Deque<Runnable> toStop = new ConcurrentLinkedDeque<>();
  private final CountDownLatch servicesStopped = new CountDownLatch(1);
  private volatile boolean serving;
  private @Nullable String kafka;
  private @Nullable Postgres postgres;

  public Stack(Path folder, InetSocketAddress http) {
    this.folder = folder.toAbsolutePath();
    this.http = http;
    Runtime.getRuntime().addShutdownHook(new Thread(this::stop, "lockstep-stop"));
  }

  /** Checks all of a config before anything is started, and returns its platforms. */
  public static Set<String> check(Config config) {
    config.checkSet();
    return CollectorMain.platforms(config);
  }

  /** Adds something to do at the end, after all that is started later has stopped. */
  public void atExit(Runnable action) {
    toStop.push(action);
  }

  /**
   * Starts the embedded servers that are asked for, side by side. A signal waits until they can be
   * stopped.
   */
  public synchronized void startServers(OptionalInt kafkaPort, boolean withPostgres) {
    if (kafkaPort.isEmpty() && !withPostgres) {
      return;
    }
    atExit(DataFolder.lock(folder)::release);
    kafkaPort.ifPresent(port -> {
      if (port == http.getPort()) {
        throw new Problem("--port and --kafka-port must differ");
      }
      Boot.freeAddress(Config.LOOPBACK, port, "--kafka-port");
    });
    CompletableFuture<Void> database =
        CompletableFuture.runAsync(() -> {
          if (withPostgres) {
            postgres = Postgres.start(folder);
            atExit(postgres::close);
          }
        });
    try {
      if (kafkaPort.isPresent()) {
        atExit(Broker.start(folder.resolve("kafka"), kafkaPort.getAsInt())::close);
        kafka = Config.LOOPBACK + ":" + kafkaPort.getAsInt();
      }
    } finally {
      database.join();
    }
  }

  public Postgres postgres() {
    return requireNonNull(postgres);
  }

  public String kafka(Config config) {
    return config.kafka().orElseGet(() -> requireNonNull(kafka));
  }

  /**
   * Runs the services until the process is stopped.
   *
   * @param action is called once they are up; if it gives an exit status, they stop then
   */
  public int serve(Config config, Set<String> platforms, Supplier<OptionalInt> action) {
    Boot.useState(config.state().orElseGet(() -> postgres().login(Postgres.STATE_DATABASE)));
    Boot.prepare(
        config, kafka(config), platforms, kafka == null ? ServiceCommand.PARTITIONS : 1, http);
    if (kafka != null) {
      // The only member of each group takes its partitions back at once after a crash.
      System.setProperty("mp.messaging.connector.smallrye-kafka.group.instance.id", "standalone");
    }
    String host = http.getAddress().isAnyLocalAddress() ? Config.LOOPBACK : http.getHostString();
    System.setProperty(
        "lockstep.coordinator",
        "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + http.getPort());
    whenUp = action;
    serving = true;
    var status = new AtomicInteger();
    try {
      Quarkus.run(Application.class, (code, failure) -> status.set(failure == null ? code : 2));
    } finally {
      servicesStopped.countDown();
    }
    return status.get();
  }

  public void printAddresses(Config config, PrintWriter out) {
    out.println(
        "  verdicts  http://" + http.getHostString() + ":" + http.getPort() + "/api/verdicts");
    out.println("  Kafka     " + kafka(config));
  }

  private synchronized void stop() {
    try {
      if (serving && !servicesStopped.await(SERVICES_STOP.toSeconds(), TimeUnit.SECONDS)) {
        System.err.println("lockstep: the services are slow to stop; stopping their servers");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    for (Runnable action = toStop.poll(); action != null; action = toStop.poll()) {
      try {
        action.run();
      } catch (RuntimeException e) {
        System.err.println("lockstep: " + Problem.of(e).getMessage());
      }
    }
  }

  /**
   * Quarkus makes this by its class. The action has a thread of its own, so that a signal need not
   * wait for it.
   */
  public static final class Application implements QuarkusApplication {
    @Override
    public int run(String... args) {
      var status = new AtomicInteger();
      Threads.named("up")
          .newThread(() -> {
            OptionalInt exit;
            try {
              exit = whenUp.get();
            } catch (RuntimeException e) {
              System.err.println("lockstep: " + Problem.of(e).getMessage());
              exit = OptionalInt.of(2);
            }
            exit.ifPresent(code -> {
              status.set(code);
              Quarkus.asyncExit(code);
            });
          })
          .start();
      Quarkus.waitForExit();
      return status.get();
    }
  }
}
