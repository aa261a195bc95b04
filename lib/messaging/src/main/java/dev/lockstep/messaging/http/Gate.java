package dev.lockstep.messaging.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.config.Config;
import io.netty.util.NetUtil;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.net.InetAddress;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Who may read the checks, and change or start anything. A check holds SQL that the platforms will
 * run.
 */
@Singleton
public class Gate {
  private final Optional<String> token;

  Gate(Config config) {
    token = config.apiToken();
  }

  /** Why a request is not let in. */
  public Optional<String> refusal(HttpServerRequest request) {
    if (token.isEmpty()) {
      return Optional.of("calls from another machine need an api_token in the config")
          .filter(_ -> !isLocal(request));
    }
    byte[] shown = requireNonNullElse(request.getHeader("Authorization"), "").getBytes(UTF_8);
    return Optional.of("this needs the api_token, in the config or as Authorization: Bearer")
        .filter(_ -> !MessageDigest.isEqual(("Bearer " + token.get()).getBytes(UTF_8), shown));
  }

  /**
   * A call that shows a proxy is not, nor that of a web page whose own name was pointed at this
   * machine.
   */
  private static boolean isLocal(HttpServerRequest request) {
    return isLoopback(request.remoteAddress().hostAddress())
        && request.authority() != null
        && isLoopback(request.authority().host())
        && Stream.of("Forwarded", "X-Forwarded-For", "X-Real-IP", "Via", "Origin")
            .noneMatch(request.headers()::contains);
  }

  private static boolean isLoopback(String host) {
    InetAddress address = NetUtil.createInetAddressFromIpAddressString(host);
    return address == null ? host.equals("localhost") : address.isLoopbackAddress();
  }
}
