package dev.lockstep.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.model.config.Config;
import dev.lockstep.platforms.Platform;
import dev.lockstep.platforms.probe.Probe;
import dev.lockstep.system.support.Child;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The real drivers of Presto and Trino, against a mock that answers as those servers do to a wrong
 * password.
 */
class RejectedPasswordTest {
  private static final String STORE_PASSWORD = "changeit";

  @ParameterizedTest
  @ValueSource(strings = {"presto", "trino"})
  void itIsTriedOnce(String engine, @TempDir Path folder)
      throws IOException, GeneralSecurityException {
    Path store = keyStore(folder);
    var tries = new AtomicInteger();
    com.sun.net.httpserver.HttpsServer server =
        com.sun.net.httpserver.HttpsServer.create(
            new java.net.InetSocketAddress(java.net.InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(new com.sun.net.httpserver.HttpsConfigurator(tls(store)));
    server.createContext(
        "/",
        exchange -> {
          tries.incrementAndGet();
          exchange.getResponseHeaders().add("WWW-Authenticate", "Basic realm=\"lake\"");
          exchange.sendResponseHeaders(401, -1);
          exchange.close();
        });
    server.start();
    String url =
        "jdbc:%s://127.0.0.1:%d/hive/default?SSL=true&SSLTrustStorePath=%s&SSLTrustStorePassword=%s"
            .formatted(engine, server.getAddress().getPort(), store, STORE_PASSWORD);
    Config config =
        Config.parse(
            "platforms: {lake: {url: '" + url + "', user: checker, password: outdated}}", Map.of());
    try (var platform = new Platform(config.platform("lake"), Probe.Depth.QUICK)) {
      for (int attempt = 0; attempt < 3; attempt++) {
        assertThatThrownBy(() -> platform.job().tables(List.of()))
            .hasMessageContaining("it is not tried again")
            .hasMessageNotContaining("outdated");
      }
    } finally {
      server.stop(0);
    }
    assertThat(tries).hasValue(1);
  }

  /** The drivers send a password only over TLS. */
  private static Path keyStore(Path folder) {
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    String options =
        "-genkeypair -keyalg EC -dname CN=lake -ext san=ip:127.0.0.1 -keystore lake.p12 -storepass "
            + STORE_PASSWORD;
    var child =
        new Child(
            Stream.concat(Stream.of(keytool), Stream.of(options.split(" "))).toList(),
            Map.of(),
            folder);
    assertThat(child.exitStatus()).as(child::output).isZero();
    return folder.resolve("lake.p12");
  }

  private static javax.net.ssl.SSLContext tls(Path store)
      throws IOException, GeneralSecurityException {
    char[] password = STORE_PASSWORD.toCharArray();
    var keys = javax.net.ssl.KeyManagerFactory.getInstance("PKIX");
    keys.init(java.security.KeyStore.getInstance(store.toFile(), password), password);
    var context = javax.net.ssl.SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    return context;
  }
}
