package dev.lockstep.standalone;

import dev.lockstep.cli.Lockstep;
import dev.lockstep.cli.Servers;
import dev.lockstep.messaging.boot.Boot;
import dev.lockstep.model.config.Config;
import dev.lockstep.standalone.demo.Demo;
import dev.lockstep.standalone.embedded.Ports;
import io.quarkus.runtime.annotations.QuarkusMain;
import java.io.FileDescriptor;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** {@code lockstep up} and {@code lockstep demo}: all four services in one process. */
@QuarkusMain(name = "standalone")
public final class StandaloneMain implements Servers {
  public static void main(String[] args) {
    Boot.ignoreLocale();
    System.exit(
        Lockstep.run(
            args,
            new StandaloneMain(),
            Lockstep.utf8(FileDescriptor.out),
            Lockstep.utf8(FileDescriptor.err)));
  }

  @Override
  public int up(Config config, Path data, String host, int port, int kafkaPort, PrintWriter out) {
    var stack = new Stack(data, Boot.freeAddress(host, port, "--port"));
    Set<String> platforms = Stack.check(config);
    stack.startServers(
        config.kafka().isEmpty() ? OptionalInt.of(kafkaPort) : OptionalInt.empty(),
        config.state().isEmpty());
    return stack.serve(
        config,
        platforms,
        () -> {
          out.println("Lockstep is up. Stop it with Ctrl-C.");
          stack.printAddresses(config, out);
          return OptionalInt.empty();
        });
  }

  @Override
  public int demo(
      Optional<Integer> port, Optional<Integer> kafkaPort, boolean exit, PrintWriter out) {
    return new Demo(out)
        .run(
            port.orElseGet(() -> Ports.freeOrAny(Config.DEFAULT_PORT)),
            kafkaPort.orElseGet(() -> Ports.freeOrAny(Config.DEFAULT_KAFKA_PORT)),
            exit);
  }
}
