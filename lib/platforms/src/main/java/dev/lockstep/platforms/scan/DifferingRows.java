package dev.lockstep.platforms.scan;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.measure.DigestCursor;
import dev.lockstep.model.measure.RowId;
import dev.lockstep.model.measure.Scope;
import dev.lockstep.model.plan.Equality;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.digest.DigestLog;
import dev.lockstep.platforms.digest.SortedDigests;
import dev.lockstep.platforms.digest.Spill;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Every row, whole, whose key has an unmatched row on either side. They are kept in temporary
 * files, so any number fit.
 */
public final class DifferingRows implements AutoCloseable {
  /** Up to so many keys are asked for one by one, and more by their buckets. */
  private static final int FEW_KEYS = 1000;

  private Both<DigestLog> unmatched = Both.of(side -> new DigestLog(new Spill()));
  private final Map<Side, DigestLog> rows = new ConcurrentHashMap<>();
  private final Both<Scan> scans;
  private Equality equality = (column, source, target) -> source.equals(target);

  public DifferingRows(Both<Scan> scans) {
    this.scans = scans;
  }

  /** Forgets the unmatched rows. */
  public void restart(Equality other) {
    equality = other;
    unmatched.source().close();
    unmatched.target().close();
    unmatched = Both.of(side -> new DigestLog(new Spill()));
  }

  public void add(Side side, RowId row, long count) {
    for (long i = 0; i < count; i++) {
      unmatched.get(side).add(row.key(), row.row());
    }
  }

  /** Whether a cell of two paired rows is part of why they differ. */
  public boolean differs(int column, Both<List<Value>> row) {
    return !equality.holds(column, row.source().get(column), row.target().get(column));
  }

  /** Scans a side for the rows, once all the unmatched ones are known. */
  public void read(Side side, RowSource source) {
    long[] first = keys().limit(FEW_KEYS + 1).toArray();
    Scope scope =
        first.length > FEW_KEYS ? HashedRows.around(keys()) : Scope.ofKeys(LongStream.of(first));
    var finder = scope.finder();
    var cells = new ByteWriter();
    rows.put(
        side,
        DigestLog.filled(log -> {
          if (scope.size() > 0) {
            new HashedRows(source, List.of())
                .read(
                    scope,
                    List.of(),
                    table -> "",
                    (key, hash, row) -> {
                      if (finder.applyAsInt(key) >= 0) {
                        cells.clear();
                        source.mask().show(row, key, false, cells);
                        ByteWriter digest = log.next();
                        digest.putLong(key);
                        digest.putLong(hash);
                        digest.putCount(0);
                        digest.putSized(cells.array(), 0, cells.size());
                      }
                    });
          }
        }));
  }

  /** Both sides' rows come in the same order of keys. */
  public RowCursor cursor(Side side) {
    return new RowCursor(
        scans.get(side),
        SortedDigests.whole(List.of(requireNonNull(rows.get(side)))),
        SortedDigests.whole(List.of(unmatched.get(side))),
        SortedDigests.whole(List.of(unmatched.source(), unmatched.target())));
  }

  @Override
  public void close() {
    unmatched.source().close();
    unmatched.target().close();
    rows.values().forEach(DigestLog::close);
  }

  private LongStream keys() {
    return Stream.of(unmatched.source(), unmatched.target())
        .flatMapToLong(log ->
            Stream.iterate(log.cursor(), DigestCursor::next, digest -> digest)
                .mapToLong(DigestCursor::key));
  }
}
