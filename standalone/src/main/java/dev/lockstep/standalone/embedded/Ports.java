package dev.lockstep.standalone.embedded;

import dev.lockstep.model.Problem;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.OptionalInt;

/** Finds free ports on loopback. */
public final class Ports {
  private Ports() {}

  public static int any() {
    return bind(0).orElseThrow(() -> new Problem("no port on loopback is free"));
  }

  public static int freeOrAny(int preferred) {
    return bind(preferred).orElseGet(Ports::any);
  }

  private static OptionalInt bind(int port) {
    try (var probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return OptionalInt.of(probe.getLocalPort());
    } catch (IOException e) {
      return OptionalInt.empty();
    }
  }
}
