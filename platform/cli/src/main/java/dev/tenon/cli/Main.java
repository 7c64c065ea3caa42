package dev.tenon.cli;

import dev.tenon.runtime.InputException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code tenon} command. Its status is 0 if done, 1 if the job failed, 2 for bad input. */
@Command(
    name = "tenon",
    description = "An optimizing compiler for JVM bytecode whose phases are OSGi bundles.",
    sortOptions = false,
    commandListHeading = "%nCommands:%n",
    optionListHeading =
        "%nOptions, for java and flags. A command's --help lists those it takes too:%n",
    abbreviateSynopsis = true,
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      LaunchCommands.Java.class,
      LaunchCommands.Flags.class,
      PsCommand.class,
      CtlCommand.class,
      CompareCommand.class,
      PipelineCommand.class,
      BundlesCommand.class,
      CompileCommand.class,
      GcnCommand.class,
      OptCommand.class,
      BisectCommand.class,
      SweepCommand.class,
      NewCommand.class,
      CompletionCommand.class
    },
    footer = {
      "",
      "A PATTERN is package.Class::method, with * as wildcard. A descriptor after it picks one"
          + " overload. In the name of an output file, %%p stands for the pid."
    })
public final class Main {
  @Mixin LaunchOptions launchOptions = new LaunchOptions();

  @Option(names = "--debug", scope = ScopeType.INHERIT, description = "Show stack traces.")
  boolean debug;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = "--version",
      versionHelp = true,
      description = "Show Tenon's version and the JDK.")
  boolean version;

  private Main() {}

  public static void main(String[] arguments) {
    System.exit(
        run(
            new PrintWriter(System.out, true, StandardCharsets.UTF_8),
            new PrintWriter(System.err, true, System.err.charset()),
            arguments));
  }

  static int run(PrintWriter output, PrintWriter error, String... arguments) {
    Main main = new Main();
    CommandLine commandLine =
        new CommandLine(main)
            .setOut(output)
            .setErr(error)
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setOverwrittenOptionsAllowed(true)
            .setExecutionStrategy(Main::execute)
            .setParameterExceptionHandler((mistake, _) -> explain(mistake))
            .setExecutionExceptionHandler(main::report);
    commandLine.getCommandSpec().version(versions());
    listCommandsFirst(commandLine.getCommandSpec().usageMessage());
    if (arguments.length == 0) {
      commandLine.usage(error);
      error.flush();
      return ExitCode.USAGE;
    }
    // The options of the user's command are not ours.
    commandLine.getCommandSpec().subcommands().values().stream()
        .filter(subcommand -> subcommand.getCommand() instanceof CompareCommand)
        .forEach(compare -> compare.setStopAtPositional(true));
    int status = commandLine.execute(withHelpAsOption(arguments));
    output.flush();
    error.flush();
    return status;
  }

  /** {@code tenon help COMMAND} is {@code tenon COMMAND --help}. */
  private static String[] withHelpAsOption(String[] words) {
    return words[0].equals("help")
        ? Stream.concat(Stream.of(words).skip(1), Stream.of("--help")).toArray(String[]::new)
        : words;
  }

  private static int execute(ParseResult line) {
    Integer helped = CommandLine.executeHelpRequest(line);
    if (helped != null) {
      return helped;
    }
    LeadingOptions.check(line);
    return new CommandLine.RunLast().execute(line);
  }

  private static void listCommandsFirst(UsageMessageSpec usage) {
    List<String> commands =
        List.of(
            UsageMessageSpec.SECTION_KEY_COMMAND_LIST_HEADING,
            UsageMessageSpec.SECTION_KEY_COMMAND_LIST);
    List<String> sections = new ArrayList<>(usage.sectionKeys());
    sections.removeAll(commands);
    sections.addAll(sections.indexOf(UsageMessageSpec.SECTION_KEY_OPTION_LIST_HEADING), commands);
    usage.sectionKeys(sections);
  }

  private static String[] versions() {
    String jdk =
        "JDK %s (%s) in %s"
            .formatted(
                Runtime.version(),
                System.getProperty("java.vendor"),
                System.getProperty("java.home"));
    // Picocli takes each line for a format.
    return new String[] {
      "tenon " + Main.class.getPackage().getImplementationVersion(), jdk.replace("%", "%%")
    };
  }

  private static int explain(ParameterException mistake) {
    CommandLine command = mistake.getCommandLine();
    PrintWriter error = command.getErr();
    error.println("tenon: " + mistake.getMessage());
    UnmatchedArgumentException.printSuggestions(mistake, error);
    error.println("Try '" + command.getCommandSpec().qualifiedName() + " --help'.");
    return ExitCode.USAGE;
  }

  private int report(Exception thrown, CommandLine command, ParseResult unused) {
    Exception failure =
        thrown instanceof InvalidPathException path
            ? InputException.of(path.getInput(), path)
            : thrown;
    command.getErr().println("tenon: " + failure.getMessage());
    if (debug) {
      failure.printStackTrace(command.getErr());
    }
    return failure instanceof InputException ? ExitCode.USAGE : ExitCode.SOFTWARE;
  }
}
