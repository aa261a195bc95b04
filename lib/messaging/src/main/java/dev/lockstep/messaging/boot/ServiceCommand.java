package dev.lockstep.messaging.boot;

import dev.lockstep.model.Problem;
import dev.lockstep.model.config.Config;
import io.quarkus.runtime.Quarkus;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line of one service that runs alone. */
@Command(sortOptions = false, showDefaultValues = true)
public final class ServiceCommand implements Callable<Integer> {
  /** How many partitions a topic gets on a broker that is not the embedded one. */
  public static final int PARTITIONS = 6;

  /** Whether a service has a schema in the state database. */
  public enum State {
    KEPT,
    NONE
  }

  private final State state;
  private final Function<Config, Set<String>> platforms;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "The config, which must name the Kafka brokers.")
  Path config = Path.of(Config.DEFAULT_FILE);

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The HTTP port, for health and metrics.")
  int port;

  @Option(names = "--host", paramLabel = "ADDRESS", description = "Where HTTP listens.")
  String host = Config.LOOPBACK;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  /**
   * @param platforms checks the part of the config that the service uses, and returns the platforms
   *     whose topics it needs
   */
  public ServiceCommand(int defaultPort, State state, Function<Config, Set<String>> platforms) {
    port = defaultPort;
    this.state = state;
    this.platforms = platforms;
  }

  public void run(String name, String[] args) {
    Boot.ignoreLocale();
    System.exit(
        new CommandLine(this)
            .setCommandName(name)
            .setExecutionExceptionHandler((failure, command, parsed) -> {
              command.getErr().println(name + ": " + Problem.of(failure).getMessage());
              return 2;
            })
            .execute(args));
  }

  @Override
  public Integer call() {
    Config loaded = Config.load(config);
    Set<String> needed = platforms.apply(loaded);
    String kafka =
        loaded
            .kafka()
            .orElseThrow(() ->
                new Problem(
                    config + " must name the brokers, as kafka: {bootstrap: \"host:9092\"}"));
    InetSocketAddress http = Boot.freeAddress(host, port, "--port");
    if (state == State.KEPT) {
      Boot.useState(
          loaded
              .state()
              .orElseThrow(() ->
                  new Problem(
                      config
                          + " must name the state database, as state: {url:"
                          + " \"jdbc:postgresql://host/lockstep\"}")));
    }
    Boot.prepare(loaded, kafka, needed, PARTITIONS, http);
    Quarkus.run();
    return 0;
  }
}
