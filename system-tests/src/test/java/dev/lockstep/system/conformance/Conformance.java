package dev.lockstep.system.conformance;

import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * What every engine must do, by every method. An engine's test inherits this, and adds what is
 * particular to it.
 */
@ParameterizedClass
@EnumSource(Way.class)
abstract class Conformance implements PushdownConformance {
  @Parameter Way way;

  @Override
  public Way way() {
    return way;
  }
}
