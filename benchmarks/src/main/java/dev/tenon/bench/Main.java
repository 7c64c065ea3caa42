package dev.tenon.bench;

import dev.tenon.bench.workloads.Catalog;
import dev.tenon.runtime.InputException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The command {@code ./bench}. */
@Command(
    name = "./bench",
    description = "Measure Tenon beside the JVM's own compilers.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      SteadyCommand.class,
      CompilerCommand.class,
      TiersCommand.class,
      FootprintCommand.class
    },
    footer = {
      "",
      "The status is 1 if a run failed or gave a wrong checksum, and 2 for a bad command line.",
      "",
      "  ./bench steady gson loops --seconds 10",
      "  ./bench steady --seconds 60 --markdown --vm Graal=/opt/graal/bin/java"
    })
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Spec CommandSpec command = CommandSpec.create();

  private Main() {}

  public static void main(String[] arguments) {
    System.exit(
        run(
            new PrintWriter(System.out, true, StandardCharsets.UTF_8),
            new PrintWriter(System.err, true, StandardCharsets.UTF_8),
            arguments));
  }

  static int run(PrintWriter output, PrintWriter error, String... arguments) {
    return new CommandLine(new Main())
        .setOut(output)
        .setErr(error)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler((mistake, _) -> explain(mistake))
        .setExecutionExceptionHandler(
            (failure, _, _) -> {
              error.println("bench: " + failure.getMessage());
              return failure instanceof InputException ? ExitCode.USAGE : ExitCode.SOFTWARE;
            })
        .execute(arguments);
  }

  private static int explain(ParameterException mistake) {
    CommandLine command = mistake.getCommandLine();
    command.getErr().println("bench: " + mistake.getMessage());
    command.getErr().println("Try '" + command.getCommandSpec().qualifiedName() + " --help'.");
    return ExitCode.USAGE;
  }

  @Command(name = "list", description = "Name the workloads and their groups.")
  void list() {
    Table table = new Table(List.of("Workload", "Group"));
    Catalog.ENTRIES.forEach(entry -> table.add(List.of(entry.name(), entry.group())));
    command.commandLine().getOut().append(table.text()).flush();
  }
}
