package dev.lockstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.cli.terminal.Terminal;
import dev.lockstep.model.Problem;
import dev.lockstep.model.config.Login;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The {@code lockstep} command. */
@Command(
    name = "lockstep",
    description = "Proves, batch after batch, that two data platforms hold the same data.",
    footer = {"", "Exit status: 0 for green or yellow, 1 for red, 2 for an error or a wrong call."})
public final class Lockstep {
  static final int WRONG_CALL = 2;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  final @Nullable Servers servers;

  private Lockstep(@Nullable Servers servers) {
    this.servers = servers;
  }

  public static void main(String[] args) {
    System.exit(run(args, null, utf8(FileDescriptor.out), utf8(FileDescriptor.err)));
  }

  /**
   * Runs a command line, and returns its exit status. Only the standalone application has servers.
   */
  public static int run(
      String[] args, @Nullable Servers servers, PrintWriter out, PrintWriter err) {
    var command =
        withSubcommands(new CommandLine(new Lockstep(servers)), args)
            .setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setUsageHelpWidth(100)
            .setParameterExceptionHandler(
                (wrong, unused) ->
                    refuse(
                        err,
                        complaint(wrong, args)
                            + " (see "
                            + wrong.getCommandLine().getCommandSpec().qualifiedName()
                            + " --help)"))
            .setExecutionExceptionHandler(
                (failure, unused, parsed) -> refuse(err, Problem.of(failure).getMessage()));
    try {
      if (args.length == 0) {
        command.usage(err);
        return WRONG_CALL;
      }
      return command.execute(args);
    } catch (Error e) {
      // The JVM would exit with 1, which means red.
      return refuse(err, Problem.of(e).getMessage());
    } finally {
      out.flush();
      err.flush();
    }
  }

  /**
   * To read a command's options takes a while, so only those of the one that is called are read.
   */
  private static CommandLine withSubcommands(CommandLine root, String[] args) {
    List<Class<?>> all =
        List.of(
            DemoCommand.class,
            UpCommand.class,
            BatchDoneCommand.class,
            DiffCommand.class,
            DoctorCommand.class);
    for (Class<?> subcommand : all) {
      if (args.length > 0 && subcommand.getAnnotation(Command.class).name().equals(args[0])) {
        return root.addSubcommand(subcommand);
      }
    }
    all.forEach(root::addSubcommand);
    return root;
  }

  /** UTF-8 whatever the locale, since JSON is, and so that no value is shown as question marks. */
  public static PrintWriter utf8(FileDescriptor stream) {
    return new PrintWriter(new FileOutputStream(stream), true, UTF_8);
  }

  Servers servers() {
    if (servers == null) {
      throw new Problem("start this command through the lockstep script");
    }
    return servers;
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

  private static int refuse(PrintWriter err, String message) {
    err.println("lockstep: " + Terminal.plain(message));
    return WRONG_CALL;
  }
}
