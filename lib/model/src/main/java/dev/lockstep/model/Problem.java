package dev.lockstep.model;

import org.jspecify.annotations.Nullable;

/**
 * A fault that the user can act on, shown as one line and never as a stack trace.
 *
 * <p>The reason is Lockstep's own wording and holds only names. The detail is a server's, which may
 * quote row values, so alerts leave it out.
 */
public final class Problem extends RuntimeException {
  private final String reason;
  private final @Nullable String detail;
  private final boolean passing;

  public Problem(String reason) {
    this(reason, null, false);
  }

  public Problem(String reason, @Nullable String detail) {
    this(reason, detail, false);
  }

  public Problem(String reason, @Nullable String detail, boolean passing) {
    this.reason = oneLine(reason);
    this.detail = detail == null ? null : oneLine(detail);
    this.passing = passing;
  }

  /** The problem behind a failure, or a description of an unforeseen one. */
  public static Problem of(Throwable failure) {
    for (Throwable t = failure; t != null; t = t.getCause()) {
      if (t instanceof Problem problem) {
        return problem;
      }
    }
    var unforeseen = new Problem("unexpected failure", String.valueOf(failure));
    unforeseen.initCause(failure);
    return unforeseen;
  }

  public Failure failure() {
    return new Failure(reason, detail);
  }

  /** Whether trying again may help, as after a dropped connection. */
  public boolean passing() {
    return passing;
  }

  /** Its message, for a fault that can be noted and passed over. One that may pass is thrown. */
  public String unlessPassing() {
    if (passing) {
      throw this;
    }
    return getMessage();
  }

  @Override
  public String getMessage() {
    return failure().text();
  }

  private static String oneLine(String text) {
    String line = text.length() > 2000 ? text.substring(0, 2000) + "…" : text;
    return line.replaceAll("[\\s\\p{Cntrl}]+", " ").strip();
  }
}
