package dev.lockstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.Problem;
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
    int status = run(args, null, utf8(FileDescriptor.out), utf8(FileDescriptor.err));
    if (Boolean.getBoolean("lockstep.recorded") && status < WRONG_CALL && args[0].equals("diff")) {
      Rehearsal.run();
    }
    System.exit(status);
  }

  /**
   * Runs a command line, and returns its exit status. Only the standalone application has servers.
   */
  public static int run(
      String[] args, @Nullable Servers servers, PrintWriter out, PrintWriter err) {
    var refusal = new Refusal(err);
    var command =
        withSubcommands(new CommandLine(new Lockstep(servers)), args)
            .setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setUsageHelpWidth(100)
            .setParameterExceptionHandler(refusal)
            .setExecutionExceptionHandler(refusal);
    try {
      if (args.length == 0) {
        command.usage(err);
        return WRONG_CALL;
      }
      return command.execute(args);
    } catch (Error e) {
      // The JVM would exit with 1, which means red.
      return refusal.of(Problem.of(e).getMessage());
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
            InitCommand.class,
            UpCommand.class,
            ApplyCommand.class,
            ExportCommand.class,
            BatchDoneCommand.class,
            RunCommand.class,
            RerunCommand.class,
            CancelCommand.class,
            StatusCommand.class,
            PlatformCommand.Pause.class,
            PlatformCommand.Resume.class,
            DiffCommand.class,
            ProfileCommand.class,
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
}
