package dev.lockstep.platforms.tally;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class CensusTest {
  @Property(seed = "1", tries = 12)
  void itCountsAsAMapDoesWhetherOrNotItSpills(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 60_000) int values) {
    var random = new SplittableRandom(seed);
    Map<List<Integer>, Long> right = new HashMap<>();
    Map<List<Integer>, Long> found = new HashMap<>();
    try (var census = new Census()) {
      for (int i = 0; i < 80_000; i++) {
        int pool = random.nextInt(3);
        int value = random.nextInt(values);
        right.merge(List.of(pool, value), 1L, Long::sum);
        census.add(
            pool, ByteBuffer.allocate(Integer.BYTES).putInt(value).array(), 0, Integer.BYTES);
      }
      census.each((pool, entry) -> {
        int value = entry.cells().getInt();
        found.merge(
            List.of(pool, value),
            entry.isIn(0) == right.containsKey(List.of(0, value)) ? entry.count() : -1,
            (_, _) -> -1L);
      });
    }
    assertThat(found.equals(right)).isTrue();
  }
}
