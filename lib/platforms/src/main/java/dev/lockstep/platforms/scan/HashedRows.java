package dev.lockstep.platforms.scan;

import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.measure.Scope;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.platforms.row.Row;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Reads whole rows with their hashes, wherever those are computed. */
record HashedRows(RowSource source, List<Slice> slice) {
  private static final int SCOPE_BITS = 18;

  /** Receives a row that has the scan's fields first. */
  interface Receiver {
    void accept(long key, long hash, Row row);
  }

  /** The buckets of these key hashes, fine enough to leave out most other rows. */
  static Scope around(LongStream keys) {
    var buckets = new BitSet();
    keys.forEach(key -> buckets.set((int) Scope.bucketOf(key, SCOPE_BITS)));
    return new Scope(SCOPE_BITS, buckets.stream().asLongStream().toArray());
  }

  /**
   * Passes on the rows of the scope that meet the conditions, and perhaps others.
   *
   * @param ending of the query, where SQL has the hashes
   */
  void read(
      Scope scope,
      List<String> conditions,
      Function<HashedTable, String> ending,
      Receiver receiver) {
    if (!source.scan().table().pushesDown()) {
      var hasher = new RowHasher(source.mask());
      source.read(
          slice,
          conditions,
          (row, _) -> {
            long hash = hasher.row(row);
            receiver.accept(hasher.key(row, hash), hash, row);
          });
      return;
    }
    var table = new HashedTable(source, slice);
    var in = new ByteReader();
    List<Scan.Field> fields = new ArrayList<>(source.fields());
    int keyCell = fields.size();
    Stream.of(table.key, table.row).distinct().map(HashedTable::hashField).forEach(fields::add);
    source.select(
        fields,
        table.from(scope, source.fields(), conditions) + ending.apply(table),
        row ->
            receiver.accept(
                table.hash(row, keyCell, in), table.hash(row, fields.size() - 1, in), row));
  }
}
