package dev.lockstep.model.message;

/** The names in the HTTP calls that more than one process must know. */
public final class Routes {
  /** What report-service passes on, the coordinator serves under the second. */
  public static final String API = "/api";

  public static final String INTERNAL = "/internal";

  public static final String CHECKS = "/checks";
  public static final String RUNS = "/runs";
  public static final String RERUNS = "/reruns";
  public static final String PLATFORMS = "/platforms";
  public static final String PROFILES = "/profiles";
  public static final String VERDICTS = "/verdicts";
  public static final String INIT = "/init";
  public static final String DRY_RUN = "dryRun";
  public static final String REMOVE = "remove";
  public static final String JSON = "application/json;charset=UTF-8";
  public static final String YAML = "application/yaml;charset=UTF-8";

  private Routes() {}
}
