package dev.lockstep.platforms.hive;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Hash;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Dialect;
import java.math.BigDecimal;
import java.util.Optional;

final class SparkHashDialect extends HiveHashDialect {
  private final Dialect dialect = new SparkDialect();

  @Override
  public Dialect dialect() {
    return dialect;
  }

  @Override
  public Optional<Native> nativeHash() {
    return Optional.of(
        new Native(Hash.XXH64, SparkNativeHasher.PROBE, zone -> new SparkNativeHasher(this, zone)));
  }

  @Override
  public String text(Column column) {
    return column.type().contains(" collate ")
        ? "collate(" + super.text(column) + ", 'utf8_binary')"
        : super.text(column);
  }

  @Override
  public String micros(Column column) {
    return column.family() == Family.DATE
        ? super.micros(column)
        : "unix_micros(cast(" + name(column) + " as timestamp))";
  }

  @Override
  public Optional<String> oddTime(Column column) {
    return Optional.empty();
  }

  @Override
  public Term sumOfSeconds(Column column, String micros) {
    return new Term(
        sumOfIntegers("((%1$s - pmod(%1$s, 1000000)) div 1000000)".formatted(micros)),
        BigDecimal.ONE);
  }

  @Override
  public String sumOfRowHashes(String hash) {
    return sumOfIntegers(hash);
  }

  /** In two halves, since a sum of long decimals is slow. */
  @Override
  public String sumOfIntegers(String value) {
    return "(cast(sum(shiftright(%1$s, 32)) as decimal(20, 0)) * 4294967296 + sum(%1$s & 4294967295))"
        .formatted(value);
  }
}
