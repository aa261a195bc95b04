package dev.lockstep.system.conformance;

import dev.lockstep.model.config.Streaming;

/**
 * Where the subject's and the reference's rows are hashed. Between them, these take every method.
 */
enum Way {
  BOTH_MAY_STREAM(Streaming.ALLOW, Streaming.ALLOW),
  SUBJECT_IN_SQL(Streaming.AVOID, Streaming.ALLOW),
  BOTH_IN_SQL(Streaming.AVOID, Streaming.AVOID);

  final Streaming subject;
  final Streaming reference;

  Way(Streaming subject, Streaming reference) {
    this.subject = subject;
    this.reference = reference;
  }
}
