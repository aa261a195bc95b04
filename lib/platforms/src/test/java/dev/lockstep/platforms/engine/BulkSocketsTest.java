package dev.lockstep.platforms.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import org.junit.jupiter.api.Test;

class BulkSocketsTest {
  @Test
  void closingEndsTheConnection() throws IOException {
    try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client =
            new BulkSockets().createSocket(server.getInetAddress(), server.getLocalPort());
        Socket peer = server.accept()) {
      client.close();
      peer.setSoTimeout(5000);
      assertThat(client.isClosed()).isTrue();
      assertThat(peer.getInputStream().read()).isEqualTo(-1);
    }
  }
}
