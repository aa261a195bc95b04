package dev.lockstep.platforms.scan;

import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.measure.Buckets;
import dev.lockstep.model.measure.DigestCursor;
import dev.lockstep.model.measure.Look;
import dev.lockstep.model.measure.RowId;
import dev.lockstep.model.measure.Scope;
import dev.lockstep.model.measure.Summary;
import dev.lockstep.model.plan.Role;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.platforms.digest.Chunks;
import dev.lockstep.platforms.digest.DigestLog;
import dev.lockstep.platforms.digest.SortedDigests;
import dev.lockstep.platforms.digest.Spill;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongToIntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The row digests of one slice of one side, from which closer looks are answered. A side that
 * streams has them all from its scan; one that pushes down fetches those that a look needs.
 */
public final class Digests implements AutoCloseable {
  /** Up to so many digests are cheaper to fetch than a scan that only splits their buckets. */
  private static final long FEW_DIGESTS = 400_000;

  private static final Scope NONE = new Scope(0, new long[0]);

  private final Scan scan;
  private final List<Slice> slice;
  private Scope held;
  private DigestLog log;

  /** A copy of the few digests that a look was about, since the next looks are among them. */
  private @Nullable DigestLog near;

  private Scope nearScope = NONE;

  /** With none at hand yet. */
  public Digests(Scan scan, Optional<Slice> slice) {
    this(scan, slice.stream().toList(), NONE, new DigestLog(new Spill()));
  }

  Digests(Scan scan, List<Slice> slice, Scope held, DigestLog log) {
    this.scan = scan;
    this.slice = slice;
    this.held = held;
    this.log = log;
  }

  /** The answer to a look when none of the measured rows can be found any more. */
  public static Chunks nothing(Look look, Scan scan) {
    try (var none = new Digests(scan, Optional.empty())) {
      return look instanceof Look.InScope scoped ? none.answer(scoped) : Chunks.of(List.of());
    }
  }

  public Scan scan() {
    return scan;
  }

  public synchronized long bytes() {
    return log.bytes() + (near == null ? 0 : near.bytes());
  }

  /** Whether a look can be answered without a query. */
  public synchronized boolean suffice(Look look) {
    return look instanceof Look.InScope scoped && held.covers(scoped.scope());
  }

  public synchronized Chunks look(RowSource source, Look look) {
    if (look instanceof Look.Again again) {
      return readAgain(source, again);
    }
    if (look instanceof Look.Slices) {
      return Chunks.of(SliceSummer.sum(source, slice).encode());
    }
    if (look instanceof Look.Having having) {
      return RowsHaving.find(source, slice, having);
    }
    if (!(look instanceof Look.InScope scoped)) {
      var rows = (Look.Rows) look;
      return new RowFinder(source, slice, rows)
          .find(among(Scope.ofKeys(rows.rows().stream().mapToLong(RowId::key))));
    }
    if (!suffice(look)) {
      if (!scan.table().pushesDown()) {
        hold(Scope.ALL, Measured.scan(source, slice).get(0).digests().log);
      } else if (look instanceof Look.Split split
          && scan.table().streaming() != Streaming.ALLOW
          && split.rows() > FEW_DIGESTS) {
        return Chunks.of(new SqlTotals(source, slice).split(split).encode());
      } else {
        hold(scoped.scope(), fetch(source, scoped.scope(), List.of()));
      }
    }
    return answer(scoped);
  }

  @Override
  public synchronized void close() {
    hold(NONE, new DigestLog(new Spill()));
  }

  private void hold(Scope scope, DigestLog digests) {
    log.close();
    log = digests;
    held = scope;
    narrow(NONE, null);
  }

  private DigestLog among(Scope scope) {
    return near != null && nearScope.covers(scope) ? near : log;
  }

  /** The digests among which those of a scope are, with as few others as is worth the copying. */
  private DigestLog narrowedTo(Scope scope) {
    if (among(scope) == log && 3 * scope.share() < held.share()) {
      narrow(
          scope,
          DigestLog.filled(
              copy -> each(log, scope, (digest, _) -> digest.copyWholeTo(copy.next()))));
    }
    return among(scope);
  }

  private void narrow(Scope scope, @Nullable DigestLog digests) {
    if (near != null) {
      near.close();
    }
    near = digests;
    nearScope = scope;
  }

  private Chunks readAgain(RowSource source, Look.Again look) {
    List<String> conditions = Locator.conditions(source, look.hints());
    var finder = look.scope().finder();
    try (DigestLog now =
        scan.table().pushesDown()
            ? fetch(source, look.scope(), conditions)
            : stream(source, finder, conditions)) {
      return new SortedDigests(List.of(now), key -> finder.applyAsInt(key) >= 0);
    }
  }

  private DigestLog stream(RowSource source, LongToIntFunction finder, List<String> conditions) {
    var hasher = new RowHasher(source.mask());
    return DigestLog.filled(digests ->
        source.read(
            slice,
            conditions,
            (row, _) -> {
              long hash = hasher.row(row);
              long key = hasher.key(row, hash);
              if (finder.applyAsInt(key) >= 0) {
                ByteWriter digest = digests.next();
                digest.putLong(key);
                digest.putLong(hash);
                hasher.writeTolerant(row, key, digest);
                digest.putCount(0);
              }
            }));
  }

  private DigestLog fetch(RowSource source, Scope scope, List<String> conditions) {
    var table = new HashedTable(source, slice);
    List<Scan.Field> tolerant =
        source.fields().stream().filter(field -> field.role() == Role.TOLERANT).toList();
    List<Scan.Field> columns = new ArrayList<>(tolerant);
    var locator = new Locator(scan);
    columns.addAll(locator.fields());
    List<Scan.Field> fields = new ArrayList<>(columns);
    Stream.of(table.key, table.row, tolerant.isEmpty() ? table.key : table.exact)
        .distinct()
        .map(HashedTable::hashField)
        .forEach(fields::add);
    int keyCell = columns.size();
    int rowCell = table.row.equals(table.key) ? keyCell : keyCell + 1;
    int[] locatorCells = IntStream.range(tolerant.size(), keyCell).toArray();
    var in = new ByteReader();
    return DigestLog.filled(fetched ->
        source.select(
            fields,
            table.from(scope, columns, conditions),
            row -> {
              ByteWriter digest = fetched.next();
              long key = table.hash(row, keyCell, in);
              digest.putLong(key);
              digest.putLong(table.hash(row, rowCell, in));
              long exact = tolerant.isEmpty() ? 0 : table.hash(row, rowCell + 1, in);
              source.mask().writeTolerant(row, 0, key, exact, digest);
              locator.write(row, locatorCells, digest);
            }));
  }

  private Chunks answer(Look.InScope look) {
    Scope scope =
        look instanceof Look.Split split ? split.scope().split(split.moreBits()) : look.scope();
    DigestLog digests = narrowedTo(look.scope());
    if (look instanceof Look.Digests) {
      var finder = scope.finder();
      return new SortedDigests(List.of(digests), key -> finder.applyAsInt(key) >= 0);
    }
    if (look instanceof Look.Split) {
      var buckets = new Buckets(scope);
      each(digests, scope, (digest, index) -> buckets.add(index, 1, digest.row()));
      return Chunks.of(buckets.encode());
    }
    List<Summary> summaries =
        Stream.generate(() -> new Summary(scan.count(Role.TOLERANT))).limit(scope.size()).toList();
    each(digests, scope, (digest, index) -> summaries.get(index).add(digest));
    var out = new ByteWriter();
    summaries.forEach(summary -> summary.write(out));
    return Chunks.of(out.copy());
  }

  private static void each(DigestLog digests, Scope scope, ObjIntConsumer<DigestCursor> action) {
    var finder = scope.finder();
    for (DigestCursor digest = digests.cursor(); digest.next(); ) {
      int index = finder.applyAsInt(digest.key());
      if (index >= 0) {
        action.accept(digest, index);
      }
    }
  }
}
