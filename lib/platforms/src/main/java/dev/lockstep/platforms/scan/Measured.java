package dev.lockstep.platforms.scan;

import dev.lockstep.model.measure.Buckets;
import dev.lockstep.model.measure.Measurement;
import dev.lockstep.model.measure.Scope;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Slice;
import dev.lockstep.model.rule.Tallied;
import dev.lockstep.platforms.digest.Spill;
import dev.lockstep.platforms.row.Row;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One slice of one side as a scan found it, with what is at hand for closer looks. */
public record Measured(Measurement measurement, Digests digests) implements AutoCloseable {
  /** Measures slices of one sort in one scan; with no slices, the whole table. */
  public static List<Measured> scan(RowSource source, List<Slice> slices) {
    if (!source.scan().table().pushesDown()) {
      return stream(source, slices, null);
    }
    List<Measurement> measurements = new SqlTotals(source, slices).measure();
    return IntStream.range(0, measurements.size())
        .mapToObj(i ->
            new Measured(
                measurements.get(i),
                new Digests(source.scan(), slices.stream().skip(i).findFirst())))
        .toList();
  }

  /**
   * Whoever else wants the rows of a side that streams.
   *
   * @param fields the scan's, and after them its own
   */
  public record Rider(List<Scan.Field> fields, ObjIntConsumer<Row> consumer) {}

  /** Of a scan that compares no rows. */
  public static Measured nothing(Scan scan) {
    return new Measured(
        new Measurement(
            scan.planId(),
            Instant.now().truncatedTo(ChronoUnit.MILLIS),
            new Buckets(Scope.ALL),
            List.of(),
            0),
        new Digests(scan, Optional.empty()));
  }

  public Measured with(List<Tallied> tallied) {
    return new Measured(measurement.with(tallied), digests);
  }

  @Override
  public void close() {
    digests.close();
  }

  public static List<Measured> stream(RowSource source, List<Slice> slices, @Nullable Rider rider) {
    var digestFile = new Spill();
    var keyFile = new Spill();
    List<SliceTotals> all = new ArrayList<>();
    Supplier<SliceTotals> another =
        () -> {
          all.add(new SliceTotals(source.mask(), digestFile, keyFile));
          return all.getLast();
        };
    try {
      Instant start = Instant.now().truncatedTo(ChronoUnit.MILLIS);

      if (rider != null) {
        List<SliceTotals> totals =
            Stream.generate(another).limit(Math.max(1, slices.size())).toList();
        source
            .reading(rider.fields(), List.of(), false)
            .read(
                slices,
                List.of(),
                (row, slice) -> {
                  totals.get(slice).add(row);
                  rider.consumer().accept(row, slice);
                });
      } else if (slices.isEmpty()) {
        SplitScan.read(source, () -> another.get()::add);
        while (all.size() > 1) {
          all.get(0).absorb(all.remove(1));
        }
      } else {
        List<SliceTotals> totals = Stream.generate(another).limit(slices.size()).toList();
        source.read(slices, List.of(), (row, slice) -> totals.get(slice).add(row));
      }
      return IntStream.range(0, all.size())
          .mapToObj(i ->
              new Measured(
                  all.get(i).measurement(start),
                  new Digests(
                      source.scan(),
                      slices.isEmpty() ? slices : List.of(slices.get(i)),
                      Scope.ALL,
                      all.get(i).digests())))
          .toList();
    } catch (RuntimeException | Error e) {
      all.forEach(slice -> slice.digests().close());
      throw e;
    } finally {
      all.forEach(SliceTotals::closeKeys);
    }
  }
}
