package dev.lockstep.model.message;

import dev.lockstep.model.Names;
import java.util.LinkedHashMap;
import java.util.Map;

/** The names of Lockstep's Kafka topics. */
public final class Topics {
  public static final String BATCHES = "lockstep.batches";
  public static final String VERDICTS = "lockstep.verdicts";
  public static final String ALERTS = "lockstep.alerts";
  public static final String PROFILES = "lockstep.profiles";
  public static final String DEAD_LETTERS = "lockstep.dead-letters";
  public static final String RECEIPTS = "lockstep.receipts";
  public static final String RUNS = "lockstep.runs";
  public static final String PROGRESS = "lockstep.progress";

  /** The header of a dead letter that says why it is one. */
  public static final String REASON_HEADER = "lockstep_reason";

  /** The header by which a batch event asks for a {@link Receipt}. */
  public static final String RECEIPT_HEADER = "lockstep_receipt";

  private Topics() {}

  public static String tasks(String platform) {
    return "lockstep.tasks." + platform;
  }

  public static String measurements(String platform) {
    return "lockstep.measurements." + platform;
  }

  /** The attributes of a CloudEvent in binary mode. */
  public static Map<String, String> cloudEvent(String id, String service, String type) {
    Map<String, String> headers = new LinkedHashMap<>();
    headers.put("ce_specversion", "1.0");
    headers.put("ce_id", id);
    headers.put("ce_source", "/lockstep/" + service);
    headers.put("ce_type", type);
    headers.put("content-type", "application/json");
    return headers;
  }

  /** The CloudEvents type of a document, such as {@code dev.lockstep.verdict.v1}. */
  public static String type(Class<?> document) {
    return "dev.lockstep." + Names.fold(document.getSimpleName()) + ".v1";
  }
}
