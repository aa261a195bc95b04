package dev.lockstep.model.config;

import dev.lockstep.model.Ids;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a check does with the differences that it finds.
 *
 * @param mask the columns whose values it never shows
 * @param settle how long to wait before the differing keys are read again
 * @param causes whether to look for them
 */
public record Handling(
    List<String> mask, List<Acceptance> accept, @Nullable Duration settle, boolean causes) {
  public static final Handling PLAIN = new Handling(List.of(), List.of(), null, true);

  public boolean masks(String column) {
    return mask.contains(column);
  }

  String id() {
    return Ids.of(
        Ids.of(mask),
        Ids.of(accept.stream().map(Acceptance::toString).toList()),
        settle + (causes ? "" : ", no causes"));
  }
}
