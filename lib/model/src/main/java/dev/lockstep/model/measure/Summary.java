package dev.lockstep.model.measure;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.bytes.ByteWriter;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Tolerance;
import dev.lockstep.model.value.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One bucket in brief, for when its rows are too many to send: the sums of its row hashes with and
 * without the tolerant columns, and the range of each tolerant column.
 */
public final class Summary {
  private final List<Range> ranges;
  private long count;
  private long sum;
  private long exactSum;

  public Summary(int tolerantColumns) {
    ranges = Stream.generate(Range::new).limit(tolerantColumns).toList();
  }

  public void add(DigestCursor digest) {
    count++;
    sum += digest.row();
    exactSum += digest.exact();
    List<Value> values = digest.tolerant();
    for (int i = 0; i < values.size(); i++) {
      ranges.get(i).add(values.get(i), digest.exact());
    }
  }

  public long count() {
    return count;
  }

  public long sum() {
    return sum;
  }

  /** Whether the target's bucket could differ from this one by tolerated amounts alone. */
  public boolean resembles(Summary target, List<Plan.Pair> tolerant) {
    return count == target.count
        && exactSum == target.exactSum
        && IntStream.range(0, ranges.size())
            .allMatch(i ->
                ranges
                    .get(i)
                    .resembles(target.ranges.get(i), requireNonNull(tolerant.get(i).tolerance())));
  }

  public void write(ByteWriter out) {
    out.putCount(count);
    out.putLong(sum);
    out.putLong(exactSum);
    for (Range range : ranges) {
      out.putCount(range.numbers);
      out.putLong(range.others);
      Stream.of(range.sum, range.magnitude, range.min, range.max)
          .forEach(number -> out.putText(number.toString()));
    }
  }

  public static Summary read(ByteReader in, int tolerantColumns) {
    var summary = new Summary(tolerantColumns);
    summary.count = in.getCount();
    summary.sum = in.getLong();
    summary.exactSum = in.getLong();
    for (Range range : summary.ranges) {
      range.numbers = in.getCount();
      range.others = in.getLong();
      range.sum = new BigDecimal(in.getText());
      range.magnitude = new BigDecimal(in.getText());
      range.min = new BigDecimal(in.getText());
      range.max = new BigDecimal(in.getText());
    }
    return summary;
  }

  private static final class Range {
    long numbers;

    /** A checksum of which rows hold NULL, NaN or an infinity, since no tolerance covers those. */
    long others;

    BigDecimal sum = BigDecimal.ZERO;
    BigDecimal magnitude = BigDecimal.ZERO;
    BigDecimal min = BigDecimal.ZERO;
    BigDecimal max = BigDecimal.ZERO;

    void add(Value value, long exactHash) {
      BigDecimal number = Tolerance.written(value);
      if (number == null) {
        others += exactHash * (2L * Objects.hashCode(value.show(Kind.FLOAT)) + 1);
        return;
      }
      min = numbers == 0 ? number : min.min(number);
      max = numbers == 0 ? number : max.max(number);
      numbers++;
      sum = sum.add(number);
      magnitude = magnitude.add(number.abs());
    }

    boolean resembles(Range target, Tolerance tolerance) {
      return numbers == target.numbers
          && others == target.others
          && tolerance.accepts(sum, target.sum, magnitude, numbers)
          && tolerance.accepts(min, target.min, min.abs(), 1)
          && tolerance.accepts(max, target.max, max.abs(), 1);
    }
  }
}
