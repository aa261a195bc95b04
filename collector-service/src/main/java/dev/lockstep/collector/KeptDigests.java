package dev.lockstep.collector;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.RemovalCause;
import dev.lockstep.model.message.Task;
import dev.lockstep.platforms.scan.Measured;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The row digests of recent large measurements, in temporary files. One that is gone costs a scan,
 * and nothing else.
 */
final class KeptDigests {
  /** A slice of fewer rows is as quickly read again. */
  private static final long FEWEST_ROWS = 10_000;

  private static final long MAX_KILOBYTES = 4L << 20;

  /** Each counts as at least this much, which bounds the open files too. */
  private static final long MIN_KILOBYTES = 8L << 10;

  private final Cache<String, Measured> cache =
      Caffeine.newBuilder()
          .maximumWeight(MAX_KILOBYTES)
          .expireAfterWrite(Duration.ofHours(24))
          .weigher(
              (String id, Measured measured) ->
                  (int)
                      Math.min(Integer.MAX_VALUE, Math.max(MIN_KILOBYTES, measured.bytes() >> 10)))
          .removalListener(
              (@Nullable String id, @Nullable Measured measured, RemovalCause cause) ->
                  requireNonNull(measured).close())
          .build();

  /** Takes the measurement over, and closes it when it is no longer kept. */
  void offer(Task.Batched slice, Measured measured) {
    if (measured.measurement().rows() < FEWEST_ROWS) {
      measured.close();
    } else {
      cache.put(slice.id(), measured);
    }
  }

  Optional<Measured> find(Task.Batched slice) {
    return Optional.ofNullable(cache.getIfPresent(slice.id()));
  }

  void expire() {
    cache.cleanUp();
  }
}
