package dev.lockstep.model.config;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.plan.TableName;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a platform's collector keeps to itself, whatever a task asks. A column is named alone, as
 * table.column, or by a star for all.
 *
 * @param trustedSql the filters and expressions that it runs although it masks columns
 * @param key shared by the collectors of a check's two sides, and known to no other service
 */
public record Masking(
    List<String> mask, List<String> unmask, List<String> trustedSql, @Nullable String key) {
  public static final Masking NONE = new Masking(List.of(), List.of(), List.of(), null);

  static final List<String> KEYS = List.of("mask", "unmask", "trusted_sql");

  /** Anyone who reads the topics can try keys at leisure. */
  private static final int SHORTEST_KEY = 32;

  static Masking read(Yaml platform, Yaml key) {
    return new Masking(
        platform.get("mask").strings(),
        platform.get("unmask").strings(),
        platform.get("trusted_sql").strings(),
        key.as(Masking::checkKey).orElse(null));
  }

  public Masking withKey(String other) {
    return new Masking(mask, unmask, trustedSql, other);
  }

  public boolean masksAny() {
    return !mask.isEmpty();
  }

  public boolean masks(TableName table, String column) {
    return names(mask, table, column) && !names(unmask, table, column);
  }

  /** SQL can read any column, and give its value away by the rows that it selects. */
  public boolean runs(String sql) {
    return !masksAny() || trustedSql.stream().map(String::strip).anyMatch(sql.strip()::equals);
  }

  @Override
  public String toString() {
    return "mask " + mask + ", unmask " + unmask;
  }

  private static boolean names(List<String> entries, TableName table, String column) {
    List<String> names = new ArrayList<>(List.of("*", Names.fold(column)));
    for (int from = 0; from < table.parts().size(); from++) {
      String owner = String.join(".", table.parts().subList(from, table.parts().size()));
      names.addAll(List.of(Names.fold(owner + "." + column), Names.fold(owner + ".*")));
    }
    return entries.stream().map(Names::fold).anyMatch(names::contains);
  }

  private static String checkKey(String key) {
    if (key.length() < SHORTEST_KEY) {
      throw new Problem(
          "mask_key must have "
              + SHORTEST_KEY
              + " characters or more, as from: openssl rand -hex 32");
    }
    return key;
  }
}
