package dev.lockstep.model.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a collector can and must mask in one table.
 *
 * @param keyId the same on two collectors only if their keys are; null if it has none
 */
public record Secrecy(List<String> masked, @Nullable String keyId) {
  public static final Secrecy NONE = new Secrecy(List.of(), null);
}
