package dev.lockstep.compare.judge;

import dev.lockstep.model.Both;
import dev.lockstep.model.measure.Look;
import dev.lockstep.model.verdict.Verdict;

/** What a run needs next. */
public sealed interface Step {
  /** Nothing: here is its verdict. */
  record Decided(Verdict verdict) implements Step {}

  /** The answers to these looks. */
  record Ask(Both<Look> looks, Inquiry inquiry) implements Step {}
}
