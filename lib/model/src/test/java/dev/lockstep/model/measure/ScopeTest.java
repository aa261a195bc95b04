package dev.lockstep.model.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.function.LongToIntFunction;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ScopeTest {
  @Property(seed = "1", tries = 300)
  void aFinderGivesEachKeysPosition(
      @ForAll @IntRange(max = Scope.MAX_BITS) int bits, @ForAll long seed) {
    long[] keys =
        LongStream.concat(LongStream.of(0, -1), new SplittableRandom(seed).longs(400)).toArray();
    var scope =
        new Scope(
            bits,
            LongStream.of(keys)
                .limit(seed & 255)
                .map(key -> Scope.bucketOf(key, bits))
                .distinct()
                .sorted()
                .toArray());
    LongToIntFunction finder = scope.finder();
    for (long key : keys) {
      assertThat(Math.max(-1, finder.applyAsInt(key)))
          .isEqualTo(Math.max(-1, scope.indexOf(Scope.bucketOf(key, bits))));
    }
  }
}
