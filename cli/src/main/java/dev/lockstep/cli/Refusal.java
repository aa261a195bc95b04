package dev.lockstep.cli;

import dev.lockstep.model.Problem;
import dev.lockstep.model.Words;
import dev.lockstep.model.config.Login;
import java.io.PrintWriter;
import picocli.CommandLine;

/**
 * Says in one line why a call failed. A lambda in its place would keep picocli out of the
 * ahead-of-time cache.
 */
final class Refusal
    implements CommandLine.IParameterExceptionHandler, CommandLine.IExecutionExceptionHandler {
  private final PrintWriter err;

  Refusal(PrintWriter err) {
    this.err = err;
  }

  @Override
  public int handleParseException(CommandLine.ParameterException wrong, String[] args) {
    return of(
        complaint(wrong, args)
            + " (see "
            + wrong.getCommandLine().getCommandSpec().qualifiedName()
            + " --help)");
  }

  @Override
  public int handleExecutionException(
      Exception failure, CommandLine command, CommandLine.ParseResult parsed) {
    return of(Problem.of(failure).getMessage());
  }

  /** Prints the reason, and returns the exit status. */
  int of(String reason) {
    err.println("lockstep: " + Words.plain(reason));
    return Lockstep.WRONG_CALL;
  }

  /** picocli quotes the arguments that it could not place, and one may hold a password. */
  private static String complaint(CommandLine.ParameterException wrong, String[] args) {
    if (wrong instanceof CommandLine.UnmatchedArgumentException unmatched
        && !unmatched.getUnmatched().isEmpty()) {
      String first = unmatched.getUnmatched().get(0);
      return first.startsWith("-")
          ? "unknown option " + first.replaceFirst("(?s)(--[\\w-]*|-.?).*", "$1")
          : "unexpected argument " + new Login(first, null, null).address();
    }
    String message = String.valueOf(wrong.getMessage());
    for (String argument : args) {
      message =
          argument.matches("(?s).*(@|://).*")
              ? new Login(argument, null, null).scrub(message)
              : message;
    }
    return message;
  }
}
