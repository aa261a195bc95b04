package dev.lockstep.model.message;

/** The names in the HTTP calls that more than one process must know. */
public final class Routes {
  public static final String CHECKS = "/api/checks";
  public static final String INTERNAL_CHECKS = "/internal/checks";
  public static final String DRY_RUN = "dryRun";
  public static final String REMOVE = "remove";
  public static final String JSON = "application/json;charset=UTF-8";
  public static final String YAML = "application/yaml;charset=UTF-8";

  private Routes() {}
}
