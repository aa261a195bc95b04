package dev.lockstep.platforms.scan;

import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.measure.Scope;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Sample;
import dev.lockstep.model.value.Cells;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Value;
import dev.lockstep.platforms.engine.HashDialect;
import dev.lockstep.platforms.row.Row;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Optional;
import java.util.function.Predicate;

/** Picks a share of the keys: the same ones in SQL and in Java, and in every run of a plan. */
record Sampler(Sample sample) {
  /**
   * A prime, so that keys of any stride spread over its remainders. The factor scatters a run of
   * them.
   */
  private static final int PRIME = 10_007;

  private static final int FACTOR = 6151;
  private static final int HASH_BITS = 16;

  /** Lets the platform pass over rows before it sends or hashes them. */
  Optional<String> byValue(HashDialect sql, Column key) {
    return Optional.of(
            "abs("
                + sql.mod(
                    "(" + sql.mod(sql.dialect().operand(key), PRIME) + " * " + FACTOR + ")", PRIME)
                + ") < "
                + share(PRIME))
        .filter(_ -> sample.byValue());
  }

  Optional<String> byHash(HashDialect sql, String keyHash) {
    return Optional.of(sql.topBits(keyHash, HASH_BITS) + " < " + share(1 << HASH_BITS))
        .filter(_ -> !sample.byValue());
  }

  /** For one thread. */
  Predicate<Row> inJava(Mask mask) {
    if (sample.byValue()) {
      long kept = share(PRIME);
      return row ->
          Cells.read(new ByteReader(row.array()), Kind.NUMBER)
                  instanceof Value.Decimal(BigDecimal key)
              && Math.abs(
                      key.toBigInteger().remainder(BigInteger.valueOf(PRIME)).longValue()
                          * FACTOR
                          % PRIME)
                  < kept;
    }
    var hasher = new RowHasher(mask);
    long kept = share(1 << HASH_BITS);
    return row -> Scope.bucketOf(hasher.key(row, hasher.row(row)), HASH_BITS) < kept;
  }

  private long share(int whole) {
    return Math.round(sample.share().doubleValue() * whole);
  }
}
