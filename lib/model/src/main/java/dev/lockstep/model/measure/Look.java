package dev.lockstep.model.measure;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Duration;
import java.util.List;

/** A closer look at a slice that was measured. Its answer is a stream of binary chunks. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(Look.Split.class),
  @JsonSubTypes.Type(Look.Summaries.class),
  @JsonSubTypes.Type(Look.Digests.class),
  @JsonSubTypes.Type(Look.Again.class),
  @JsonSubTypes.Type(Look.Rows.class),
  @JsonSubTypes.Type(Look.Having.class),
  @JsonSubTypes.Type(Look.Slices.class)
})
public sealed interface Look {
  /** The size at which a chunk is closed. */
  int CHUNK_BYTES = 256 << 10;

  /** How long to wait before it is taken. */
  default Duration delay() {
    return Duration.ZERO;
  }

  /** A look at some buckets, as they were measured. */
  sealed interface InScope extends Look {
    Scope scope();
  }

  /**
   * These buckets, which hold about so many rows, each cut into 2^moreBits. The answer is {@link
   * Buckets}.
   */
  record Split(Scope scope, long rows, int moreBits) implements InScope {}

  /** A {@link Summary} of each of these buckets, in order. */
  record Summaries(Scope scope) implements InScope {}

  /** The digest of each row in these buckets, in the order of {@link DigestCursor#order}. */
  record Digests(Scope scope) implements InScope {}

  /**
   * As {@link Digests}, but of the rows as they are now.
   *
   * @param hints conditions that the rows meet, by which an index can find them
   */
  record Again(Scope scope, List<Among> hints, Duration delay) implements Look {}

  /**
   * The values of these rows. The answer has, for each that still exists, its row hash and its
   * cells.
   */
  record Rows(List<RowId> rows, List<Among> hints) implements Look {}

  /** Likewise, of up to {@link #MOST_ROWS} rows that meet all these conditions. */
  record Having(List<Among> conditions) implements Look {
    public static final int MOST_ROWS = 2000;
  }

  /** The {@link SliceSums} of the whole table. */
  record Slices() implements Look {}

  /** Whether its answer is known to be empty. */
  default boolean asksNothing() {
    return (this instanceof Rows rows && rows.rows().isEmpty())
        || (this instanceof Having having && having.conditions().isEmpty());
  }
}
