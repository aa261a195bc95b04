package dev.lockstep.model.config;

import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a platform. It holds secrets, so it never enters a message.
 *
 * @param zone in which a zoneless time is read, against a zoned one
 * @param concurrency the most queries that Lockstep runs there at once
 * @param streaming null for what suits the engine
 */
public record PlatformConfig(
    String name, Login login, ZoneId zone, int concurrency, @Nullable Streaming streaming) {
  public static final int DEFAULT_CONCURRENCY = 4;

  public static PlatformConfig ofUrl(String name, String url) {
    return new PlatformConfig(
        name, new Login(url, null, null), ZoneOffset.UTC, DEFAULT_CONCURRENCY, null);
  }
}
