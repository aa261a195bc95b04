package dev.lockstep.cli.terminal;

import dev.lockstep.model.verdict.Status;

/** Colour where a person is watching. */
public final class Terminal {
  private static final boolean INTERACTIVE = Boolean.getBoolean("lockstep.terminal");
  private static final boolean COLOUR = Boolean.getBoolean("lockstep.colour");

  private Terminal() {}

  /** Whether standard error is a terminal. The launcher tells, since Java cannot. */
  static boolean interactive() {
    return INTERACTIVE;
  }

  public static String bold(String text) {
    return style("1", text);
  }

  public static String faint(String text) {
    return style("2", text);
  }

  static String coloured(Status status, String text) {
    return style(
        switch (status) {
          case GREEN -> "32";
          case YELLOW -> "33";
          case RED -> "31";
          case ERROR -> "35";
        },
        text);
  }

  private static String style(String code, String text) {
    return COLOUR ? "\u001b[" + code + "m" + text + "\u001b[0m" : text;
  }
}
