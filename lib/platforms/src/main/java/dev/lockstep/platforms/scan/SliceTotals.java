package dev.lockstep.platforms.scan;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.measure.Buckets;
import dev.lockstep.model.measure.DigestCursor;
import dev.lockstep.model.measure.Measurement;
import dev.lockstep.model.measure.RowId;
import dev.lockstep.model.measure.Scope;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.platforms.digest.DigestLog;
import dev.lockstep.platforms.digest.SortedDigests;
import dev.lockstep.platforms.digest.Spill;
import dev.lockstep.platforms.row.Row;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that a scan gathers about one slice: its fingerprint, its metrics and its row digests. */
final class SliceTotals {
  private static final Scope FIRST_SCOPE = Scope.ALL.split(Buckets.FIRST_BITS);

  private final Mask mask;
  private final Scan scan;
  private final RowHasher hasher;
  private final Locator locator;
  private final Buckets buckets = new Buckets(FIRST_SCOPE);
  private final ColumnTotals[] columns;
  private final DigestLog digests;
  private final @Nullable DigestLog keys;

  SliceTotals(Mask mask, Spill digestFile, Spill keyFile) {
    this.mask = mask;
    scan = mask.scan();
    hasher = new RowHasher(mask);
    locator = new Locator(scan);
    columns =
        scan.metrics()
            ? scan.fields().stream().map(ColumnTotals::new).toArray(ColumnTotals[]::new)
            : new ColumnTotals[0];
    digests = new DigestLog(digestFile);
    keys = scan.table().countsRepeats() ? new DigestLog(keyFile) : null;
  }

  void add(Row row) {
    long hash = hasher.row(row);
    long key = hasher.key(row, hash);
    buckets.add((int) Scope.bucketOf(key, Buckets.FIRST_BITS), 1, hash);
    ByteWriter digest = digests.next();
    digest.putLong(key);
    digest.putLong(hash);
    hasher.writeTolerant(row, key, digest);
    locator.write(row, digest);
    if (keys != null) {
      keys.add(key, hasher.secondKey(row));
    }
    for (int i = 0; i < columns.length; i++) {
      columns[i].add(row, i, hasher);
    }
  }

  /** Takes over what another connection read of the same slice. */
  void absorb(SliceTotals other) {
    for (int i = 0; i < FIRST_SCOPE.size(); i++) {
      buckets.add(i, other.buckets.count(i), other.buckets.sum(i));
    }
    for (int i = 0; i < columns.length; i++) {
      columns[i].absorb(other.columns[i]);
    }
    digests.absorb(other.digests);
    if (keys != null) {
      keys.absorb(requireNonNull(other.keys));
    }
  }

  Buckets buckets() {
    return buckets;
  }

  DigestLog digests() {
    return digests;
  }

  Measurement measurement(Instant at) {
    return new Measurement(
        scan.planId(),
        at,
        buckets.compact(),
        mask.conceal(Stream.of(columns).map(ColumnTotals::metrics).toList()),
        keys == null ? 0 : repeats(keys));
  }

  void closeKeys() {
    if (keys != null) {
      keys.close();
    }
  }

  private static long repeats(DigestLog keys) {
    try (var sorted = new SortedDigests(List.of(keys), key -> true)) {
      long repeats = 0;
      RowId last = null;
      for (var digest = new DigestCursor(sorted); digest.next(); last = digest.id()) {
        if (digest.id().equals(last)) {
          repeats++;
        }
      }
      return repeats;
    }
  }
}
