package dev.lockstep.model.bytes;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Binary content inside a record: equal by value, and Base64 in JSON. The array is not copied. */
public final class Bytes {
  private final byte[] array;

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public Bytes(byte[] array) {
    this.array = array;
  }

  @JsonValue
  public byte[] array() {
    return array;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bytes bytes && Arrays.equals(array, bytes.array);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(array);
  }
}
