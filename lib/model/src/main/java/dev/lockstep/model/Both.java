package dev.lockstep.model;

import java.util.function.Function;

/** A value for each side. */
public record Both<T>(T source, T target) {
  public static <T> Both<T> of(Function<Side, T> value) {
    return new Both<>(value.apply(Side.SOURCE), value.apply(Side.TARGET));
  }

  public T get(Side side) {
    return side.pick(source, target);
  }

  public Both<T> with(Side side, T value) {
    return side == Side.SOURCE ? new Both<>(value, target) : new Both<>(source, value);
  }

  public <R> Both<R> map(Function<T, R> change) {
    return new Both<>(change.apply(source), change.apply(target));
  }
}
