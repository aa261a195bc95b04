package dev.lockstep.platforms.digest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.measure.DigestCursor;
import dev.lockstep.model.measure.RowId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SortedDigestsTest {
  @ParameterizedTest
  @CsvSource({"0, 1", "1, 1", "5000, 7", "1200000, 400000"})
  void sortsInMemoryAndAcrossRuns(int rows, int keys) {
    var random = new SplittableRandom(rows);
    long[] pool = random.longs(keys).toArray();
    List<RowId> expected = new ArrayList<>();
    List<RowId> found = new ArrayList<>();
    try (var log = new DigestLog(new Spill())) {
      for (int i = 0; i < rows; i++) {
        var id = new RowId(pool[random.nextInt(keys)], random.nextLong());
        log.add(id.key(), id.row());
        if (id.key() % 10 != 0) {
          expected.add(id);
        }
      }
      try (var sorted = new SortedDigests(List.of(log), key -> key % 10 != 0)) {
        for (var digest = new DigestCursor(sorted); digest.next(); ) {
          found.add(digest.id());
        }
      }
    }
    expected.sort(
        Comparator.comparing(RowId::key, Long::compareUnsigned).thenComparingLong(RowId::row));
    assertThat(found).isEqualTo(expected);
  }
}
