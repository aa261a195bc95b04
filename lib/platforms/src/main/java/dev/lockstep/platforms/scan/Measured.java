package dev.lockstep.platforms.scan;

import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.measure.Buckets;
import dev.lockstep.model.measure.DigestCursor;
import dev.lockstep.model.measure.Look;
import dev.lockstep.model.measure.Measurement;
import dev.lockstep.model.measure.Scope;
import dev.lockstep.model.measure.Summary;
import dev.lockstep.model.plan.Role;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.platforms.digest.Chunks;
import dev.lockstep.platforms.digest.DigestLog;
import dev.lockstep.platforms.digest.SortedDigests;
import dev.lockstep.platforms.digest.Spill;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One slice of one side as a scan found it. It keeps the row digests, to answer closer looks. */
public final class Measured implements AutoCloseable {
  private final Scan scan;
  private final List<Slice> slice;
  private final Measurement measurement;
  private final DigestLog digests;

  private Measured(Scan scan, List<Slice> slice, Measurement measurement, DigestLog digests) {
    this.scan = scan;
    this.slice = slice;
    this.measurement = measurement;
    this.digests = digests;
  }

  /** Measures slices of one sort in one scan; with no slices, the whole table. */
  public static List<Measured> scan(RowSource source, List<Slice> slices) {
    var digestFile = new Spill();
    var keyFile = new Spill();
    SliceTotals[] totals = new SliceTotals[Math.max(1, slices.size())];
    Arrays.setAll(totals, i -> new SliceTotals(source.scan(), digestFile, keyFile));
    try {
      Instant start = Instant.now().truncatedTo(ChronoUnit.MILLIS);
      source.read(slices, List.of(), (row, slice) -> totals[slice].add(row));
      return IntStream.range(0, totals.length)
          .mapToObj(
              i ->
                  new Measured(
                      source.scan(),
                      slices.isEmpty() ? slices : List.of(slices.get(i)),
                      totals[i].measurement(start),
                      totals[i].digests()))
          .toList();
    } catch (RuntimeException | Error e) {
      Stream.of(totals).forEach(slice -> slice.digests().close());
      throw e;
    } finally {
      Stream.of(totals).forEach(SliceTotals::closeKeys);
    }
  }

  /** The answer to a look when none of the measured rows can be found any more. */
  public static Chunks nothing(Look look, Scan scan) {
    try (var none = new DigestLog(new Spill())) {
      return fromDigests(look, scan, none);
    }
  }

  /** Reads some rows of a slice whose digests were not kept. */
  public static Chunks rows(RowSource source, List<Slice> slice, Look.Rows look) {
    return new RowFinder(source, slice, look).find(List.of());
  }

  public Measurement measurement() {
    return measurement;
  }

  /** The size of the kept digests. */
  public long bytes() {
    return digests.bytes();
  }

  public Scan scan() {
    return scan;
  }

  public Chunks look(RowSource source, Look look) {
    return look instanceof Look.Rows rows
        ? new RowFinder(source, slice, rows).find(List.of(digests))
        : fromDigests(look, source.scan(), digests);
  }

  @Override
  public void close() {
    digests.close();
  }

  private static Chunks fromDigests(Look look, Scan scan, DigestLog digests) {
    if (look instanceof Look.Split split) {
      return split(split.scope().split(split.moreBits()), digests);
    }
    if (look instanceof Look.Summaries summaries) {
      return summarise(summaries.scope(), scan.count(Role.TOLERANT), digests);
    }
    if (look instanceof Look.Digests wanted) {
      var finder = wanted.scope().finder();
      return new SortedDigests(List.of(digests), key -> finder.applyAsInt(key) >= 0);
    }
    return Chunks.of(List.of());
  }

  private static Chunks split(Scope scope, DigestLog digests) {
    var buckets = new Buckets(scope);
    var finder = scope.finder();
    for (DigestCursor digest = digests.cursor(); digest.next(); ) {
      int index = finder.applyAsInt(digest.key());
      if (index >= 0) {
        buckets.add(index, 1, digest.row());
      }
    }
    return Chunks.of(buckets.encode());
  }

  private static Chunks summarise(Scope scope, int tolerantColumns, DigestLog digests) {
    List<Summary> summaries =
        Stream.generate(() -> new Summary(tolerantColumns)).limit(scope.size()).toList();
    var finder = scope.finder();
    for (DigestCursor digest = digests.cursor(); digest.next(); ) {
      int index = finder.applyAsInt(digest.key());
      if (index >= 0) {
        summaries.get(index).add(digest);
      }
    }
    var out = new ByteWriter();
    summaries.forEach(summary -> summary.write(out));
    return Chunks.of(out.copy());
  }
}
