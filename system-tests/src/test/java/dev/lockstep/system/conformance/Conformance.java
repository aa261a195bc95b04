package dev.lockstep.system.conformance;

import java.util.List;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What every engine must do, by every method. An engine's test inherits this, and adds what is
 * particular to it.
 */
@ParameterizedClass
@MethodSource("ways")
abstract class Conformance implements PushdownConformance {
  @Parameter Way way;

  /** A subject's MD5 agrees with PostgreSQL's if each agrees with Java's. */
  static List<Way> ways() {
    return List.of(Way.BOTH_MAY_STREAM, Way.SUBJECT_IN_SQL);
  }

  @Override
  public Way way() {
    return way;
  }
}
