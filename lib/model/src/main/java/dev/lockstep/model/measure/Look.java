package dev.lockstep.model.measure;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/** A closer look at a slice that was measured. Its answer is a stream of binary chunks. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(Look.Split.class),
  @JsonSubTypes.Type(Look.Summaries.class),
  @JsonSubTypes.Type(Look.Digests.class),
  @JsonSubTypes.Type(Look.Rows.class)
})
public sealed interface Look {
  /** The size at which a chunk is closed. */
  int CHUNK_BYTES = 256 << 10;

  /** A look at some buckets. */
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
   * The values of these rows. The answer has, for each that still exists, its row hash and its
   * cells.
   */
  record Rows(List<RowId> rows) implements Look {}
}
