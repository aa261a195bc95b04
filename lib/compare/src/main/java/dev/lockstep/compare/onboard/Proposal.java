package dev.lockstep.compare.onboard;

import dev.lockstep.model.Both;
import dev.lockstep.model.plan.TableName;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A check for a pair of tables, and what its reader should know. Columns go by their source names.
 *
 * @param key only one that no catalog declares
 * @param runs whether it could be planned, and read where that was tried
 * @param loadColumns those of each side that a load seems to fill
 * @param remarks what was guessed or found
 */
public record Proposal(
    Both<TableName> tables,
    Keyed keyed,
    List<String> key,
    Map<String, String> rename,
    @Nullable String slice,
    Tier tier,
    boolean sized,
    boolean runs,
    Both<List<String>> loadColumns,
    List<String> differences,
    List<String> remarks) {
  /** Where its key comes from. */
  public enum Keyed {
    DECLARED,
    FOUND,
    NOT
  }
}
