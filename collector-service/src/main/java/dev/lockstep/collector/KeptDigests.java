package dev.lockstep.collector;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.RemovalCause;
import dev.lockstep.model.message.Task;
import dev.lockstep.platforms.scan.Digests;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The row digests of recent measurements, in temporary files. One that is gone costs a scan, and
 * nothing else.
 */
final class KeptDigests {
  /** A streamed slice with fewer digests than fill this is as quickly read again. */
  private static final long FEWEST_BYTES = 256 << 10;

  private static final long MAX_KILOBYTES = 4L << 20;

  /** Each counts as at least this much, which bounds the open files too. */
  private static final long MIN_KILOBYTES = 8L << 10;

  private final Cache<String, Digests> cache =
      Caffeine.newBuilder()
          .maximumWeight(MAX_KILOBYTES)
          .expireAfterWrite(Duration.ofHours(24))
          .weigher((String id, Digests digests) ->
              (int) Math.min(Integer.MAX_VALUE, Math.max(MIN_KILOBYTES, digests.bytes() >> 10)))
          .removalListener((@Nullable String id, @Nullable Digests digests, RemovalCause cause) ->
              requireNonNull(digests).close())
          .build();

  /** Takes the digests over, and closes them when they are no longer kept. */
  void offer(Task.Batched slice, Digests digests) {
    if (digests.bytes() < (digests.scan().table().pushesDown() ? 1 : FEWEST_BYTES)) {
      digests.close();
    } else {
      cache.put(slice.id(), digests);
    }
  }

  Optional<Digests> find(Task.Batched slice) {
    return Optional.ofNullable(cache.getIfPresent(slice.id()));
  }

  void expire() {
    cache.cleanUp();
  }
}
