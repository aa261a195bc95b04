package dev.lockstep.model.config;

import dev.lockstep.model.plan.Feature;
import java.nio.file.Path;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a platform. It holds secrets, so it never enters a message.
 *
 * @param keytab holds the Kerberos key of the login's user
 * @param streaming null for what suits the engine
 * @param charset of a text file, or of the columns that take any byte
 * @param defaults the rules for every check that reads it
 */
public record PlatformConfig(
    String name,
    Login login,
    @Nullable Path keytab,
    Limits limits,
    @Nullable Streaming streaming,
    @Nullable String charset,
    ColumnRules defaults,
    Masking masking) {
  /** In which a zoneless time is read, against a zoned one. */
  public ZoneId zone() {
    return limits.zone();
  }

  public int concurrency() {
    return limits.concurrency();
  }

  public static PlatformConfig ofUrl(String name, String url) {
    return new PlatformConfig(
        name,
        new Login(url, null, null),
        null,
        Limits.USUAL,
        null,
        null,
        ColumnRules.NONE,
        Masking.NONE);
  }

  /** Whether its own settings may ask either side's SQL for a {@link Feature}. */
  public boolean loosens() {
    return charset != null || defaults.loosens();
  }

  /** With what a command line says in place of the config, where it says anything. */
  public PlatformConfig overridden(
      @Nullable Streaming otherStreaming, @Nullable String otherCharset) {
    return new PlatformConfig(
        name,
        login,
        keytab,
        limits,
        otherStreaming == null ? streaming : otherStreaming,
        otherCharset == null ? charset : otherCharset,
        defaults,
        masking);
  }

  public PlatformConfig named(String other) {
    return new PlatformConfig(other, login, keytab, limits, streaming, charset, defaults, masking);
  }

  public PlatformConfig withMaskKey(String key) {
    return new PlatformConfig(
        name, login, keytab, limits, streaming, charset, defaults, masking.withKey(key));
  }
}
