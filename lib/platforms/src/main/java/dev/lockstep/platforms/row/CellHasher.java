package dev.lockstep.platforms.row;

import dev.lockstep.model.plan.Scan;

/** A {@link Hash} of a streamed row, in Java. An instance serves one thread. */
public interface CellHasher {
  /** Comes first for each row. */
  default void take(Row row) {}

  /** The hash of the row's first so many cells. */
  long prefix(Row row, int cells);

  /** The hash of a text or binary cell, whose content stands at this place in the row. */
  long value(Row row, int cell, int offset, int length);

  /** Only MD5 takes the salt. */
  static CellHasher of(Scan scan, String salt) {
    return switch (scan.hash()) {
      case XXH3 -> new OfCells();
      case MD5, MD5_CELLS -> new RowText(scan.fields(), salt);
      case XXH64 -> new RowWords(scan.fields());
      case POSTGRES, DUCKDB ->
          throw new IllegalArgumentException("only the engine computes its own hashes");
    };
  }

  /** Where no SQL must match it, the canonical cells are hashed as they stand. */
  final class OfCells implements CellHasher {
    private static final com.dynatrace.hash4j.hashing.Hasher64 XXH3 =
        com.dynatrace.hash4j.hashing.Hashing.xxh3_64();

    @Override
    public long prefix(Row row, int cells) {
      return XXH3.hashBytesToLong(row.array(), 0, row.start(cells));
    }

    @Override
    public long value(Row row, int cell, int offset, int length) {
      return XXH3.hashBytesToLong(row.array(), offset, length);
    }
  }
}
