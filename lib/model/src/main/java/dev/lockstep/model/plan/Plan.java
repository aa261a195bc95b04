package dev.lockstep.model.plan;

import static java.util.Objects.requireNonNullElse;

import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.model.config.Handling;
import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.rule.Depth;
import dev.lockstep.model.rule.Tally;
import dev.lockstep.model.value.Kind;
import dev.lockstep.model.value.Tolerance;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.Status;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How to compare the two tables of a check, given what they look like.
 *
 * @param id covers all that decides a fingerprint; only measurements with equal ids compare
 * @param pairs the compared columns, in the order in which they are hashed
 * @param key the names of the key's columns, in key order; empty if whole rows are compared
 * @param order the names of the pairs and gaps, as a verdict lists them
 * @param remarks what a verdict should say of the rules
 * @param handling with each column by its exact name on the source
 */
public record Plan(
    String id,
    Hash hash,
    Both<Table> tables,
    List<Pair> pairs,
    List<String> key,
    List<Gap> gaps,
    List<String> order,
    List<String> remarks,
    Coverage coverage,
    Handling handling,
    int samples) {

  /**
   * One side's table.
   *
   * @param filters conditions in its own SQL
   * @param tallies what it measures for the rules
   * @param countsRepeats whether this side must find out if the key repeats
   * @param indexed whether its primary key finds a row by the key
   * @param pushesDown whether its rows are hashed in SQL, and stay where they are
   */
  public record Table(
      String reference,
      Reading reading,
      String shape,
      @Nullable Slicing slicing,
      List<String> filters,
      @Nullable Sample sample,
      List<Tally> tallies,
      boolean countsRepeats,
      boolean indexed,
      Streaming streaming,
      boolean pushesDown) {
    /** All of its rows, with nothing to tally. */
    public static Table whole(
        String reference, Streaming streaming, boolean countsRepeats, boolean pushesDown) {
      return new Table(
          reference,
          Reading.PLAIN,
          "",
          null,
          List.of(),
          null,
          List.of(),
          countsRepeats,
          false,
          streaming,
          pushesDown);
    }

    public List<Column> sliceColumns() {
      return slicing == null ? List.of() : slicing.columns();
    }
  }

  /** Two columns that should hold the same values. */
  public record Pair(
      Both<Column> columns,
      Kind kind,
      Role role,
      @Nullable Tolerance tolerance,
      @Nullable String xorMd5,
      @Nullable Loose loosened) {
    /** Few pairs are loosened, so the others say nothing of it in a message. */
    public Pair {
      loosened = Loose.EXACT.equals(loosened) ? null : loosened;
    }

    public String name() {
      return columns.source().name();
    }

    public Loose loose() {
      return requireNonNullElse(loosened, Loose.EXACT);
    }

    /** The charset in which {@link Hash#MD5_CELLS} takes its text. */
    public String encoding() {
      return (columns.source().charset() != null ? columns.source() : columns.target()).encoding();
    }

    public Scan.Field field(Side side, Hash hash, Both<Boolean> pushesDown) {
      return new Scan.Field(
          columns.get(side),
          kind,
          role,
          xorMd5,
          scale(hash, pushesDown),
          loosened,
          hash == Hash.MD5_CELLS ? encoding() : null);
    }

    /** See {@link Scan.Field#scale}: the one at which each side that hashes in SQL stores it. */
    public @Nullable Integer scale(Hash hash, Both<Boolean> pushesDown) {
      List<Optional<Integer>> scales =
          Stream.of(Side.values())
              .filter(side ->
                  (hash == Hash.XXH64 || hash == Hash.DUCKDB)
                      && (kind == Kind.NUMBER || kind == Kind.TIMESTAMP)
                      && pushesDown.get(side))
              .map(side -> columns.get(side).scaleInALong())
              .distinct()
              .toList();
      return scales.size() == 1 ? scales.get(0).orElse(null) : null;
    }

    /** Whether the values count as equal. */
    public boolean accepts(Value source, Value target) {
      return tolerance == null ? source.equals(target) : tolerance.accepts(source, target);
    }
  }

  /** A column that is not compared. */
  public record Gap(String column, Reason reason, String note) {
    public enum Reason {
      NOT_ON_TARGET,
      ONLY_ON_TARGET,
      INCOMPARABLE;

      public Status status() {
        return this == NOT_ON_TARGET ? Status.RED : Status.YELLOW;
      }
    }
  }

  public boolean pushesDown() {
    return tables.source().pushesDown() || tables.target().pushesDown();
  }

  /** What to say if the run of this slice finds no row; nothing, if it was of the whole tables. */
  public Optional<String> emptiness(@Nullable String slice) {
    boolean sliced =
        tables.source().slicing() != null && tables.source().slicing().slice(slice).isPresent();
    boolean filtered = !tables.source().filters().isEmpty() || !tables.target().filters().isEmpty();
    return Optional.of(
            "the "
                + (sliced ? "slice" : filtered ? "filter" : "sample")
                + " matches no row on either side")
        .filter(_ -> sliced || filtered || tables.source().sample() != null);
  }

  public boolean keyed() {
    return !key.isEmpty();
  }

  public boolean masks(int column) {
    return handling.masks(pairs.get(column).name());
  }

  /** The positions of the key's columns, in key order. */
  public List<Integer> keyPositions() {
    return positions(key);
  }

  /** Those of the columns that identify a row: with no key, of all that are compared exactly. */
  public List<Integer> identifyingPositions() {
    return keyed()
        ? keyPositions()
        : shownPositions().stream().filter(i -> pairs.get(i).role() == Role.KEY).toList();
  }

  /** The positions of all the pairs, in the order of the source table. */
  public List<Integer> shownPositions() {
    return positions(order);
  }

  private List<Integer> positions(List<String> names) {
    Map<String, Integer> positions = new HashMap<>();
    pairs.forEach(pair -> positions.put(pair.name(), positions.size()));
    return names.stream().map(positions::get).filter(Objects::nonNull).toList();
  }

  public List<Pair> tolerant() {
    return pairs.stream().filter(pair -> pair.role() == Role.TOLERANT).toList();
  }

  /** Whether rows that count as equal are known only one by one, and not by a bucket's sums. */
  public boolean clearsRowByRow() {
    return !handling.accept().isEmpty()
        || tolerant().stream().map(Pair::name).anyMatch(handling::masks);
  }

  public Scan scan(Side side, boolean metrics) {
    List<Integer> masked = IntStream.range(0, pairs.size()).filter(this::masks).boxed().toList();
    Map<Integer, Tolerance> noise = new TreeMap<>();
    masked.forEach(
        i -> Optional.ofNullable(pairs.get(i).tolerance()).ifPresent(it -> noise.put(i, it)));
    return new Scan(
        id,
        hash,
        tables.get(side),
        pairs.stream().map(pair -> pair.field(side, hash, tables.map(Table::pushesDown))).toList(),
        coverage.depth() == Depth.ROWS,
        metrics,
        masked,
        noise,
        handling.settle() != null);
  }
}
