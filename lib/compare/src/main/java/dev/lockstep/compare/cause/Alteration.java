package dev.lockstep.compare.cause;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.value.Value;
import dev.lockstep.model.verdict.CauseKind;

/** One thing that a migration may have done to a column's values. It can be stored as JSON. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(TimeShift.class), @JsonSubTypes.Type(TimePrecision.class),
      @JsonSubTypes.Type(Rounding.class),
  @JsonSubTypes.Type(Scale.class), @JsonSubTypes.Type(Sign.class),
      @JsonSubTypes.Type(Truncation.class),
  @JsonSubTypes.Type(Padding.class), @JsonSubTypes.Type(LetterCase.class),
      @JsonSubTypes.Type(NullVsEmpty.class),
  @JsonSubTypes.Type(NullDefault.class), @JsonSubTypes.Type(Nulled.class),
      @JsonSubTypes.Type(Encoding.class),
  @JsonSubTypes.Type(ValueMapping.class)
})
public sealed interface Alteration
    permits TimeShift,
        TimePrecision,
        Rounding,
        Scale,
        Sign,
        Truncation,
        Padding,
        LetterCase,
        NullVsEmpty,
        NullDefault,
        Nulled,
        Encoding,
        ValueMapping {
  CauseKind kind();

  /** What it makes of a source's value: that value, if it leaves it alone. */
  Value apply(Value source);

  /** Whether it makes the one value into the other. */
  default boolean explains(Plan.Pair column, Value source, Value target) {
    return column.accepts(apply(source), target);
  }

  /** How seldom random damage to a cell looks like it, in bits: 3 is one time in 8. */
  double surprise();

  /** The bits of evidence that went into choosing its parameters. */
  default double cost() {
    return 0;
  }

  /** How many different source values it takes to tell it from a mapping of codes. */
  default int fewestValues() {
    return 1;
  }

  /**
   * Its least share of the cells that show its kind with any parameters. Each of many rivals would
   * be chance.
   */
  default double leastShare() {
    return 0.3;
  }

  /** What follows the column's name in a message. */
  String finding(Plan.Pair column);

  /** The next step. */
  String advice(Plan.Pair column);
}
