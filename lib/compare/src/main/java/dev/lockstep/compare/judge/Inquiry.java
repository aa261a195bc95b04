package dev.lockstep.compare.judge;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.lockstep.model.Both;
import dev.lockstep.model.bytes.Bytes;
import dev.lockstep.model.measure.Buckets;
import dev.lockstep.model.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** Where a drill-down stands while it waits for answers. It can be stored as JSON. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(Inquiry.Splitting.class),
  @JsonSubTypes.Type(Inquiry.Screening.class),
  @JsonSubTypes.Type(Inquiry.Pairing.class),
  @JsonSubTypes.Type(Inquiry.Reading.class),
  @JsonSubTypes.Type(Inquiry.Probing.class),
  @JsonSubTypes.Type(Inquiry.Slicing.class)
})
public sealed interface Inquiry {
  /** Waits for the differing buckets, cut finer. */
  record Splitting(Both<Buckets> differing, int splits, Findings findings) implements Inquiry {}

  /** Waits for summaries of the buckets that differed at first. */
  record Screening() implements Inquiry {}

  /**
   * Waits for the digests of the rows in some differing buckets. The rest are for later answers.
   */
  record Pairing(Both<Buckets> differing, @Nullable Both<Buckets> rest, Findings findings)
      implements Inquiry {}

  /** Has the verdict of a full check, and waits for each slice's sums. */
  record Slicing(Verdict verdict) implements Inquiry {}

  /** Waits for the values of the sampled rows. */
  record Reading(Findings findings) implements Inquiry {}

  /** Has those values, and waits for what each side holds that is like the rows it lacks. */
  record Probing(Findings findings, Both<Bytes> rows) implements Inquiry {}
}
