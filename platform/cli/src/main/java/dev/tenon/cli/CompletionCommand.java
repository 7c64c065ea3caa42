package dev.tenon.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/**
 * Prints the grammar of the command line as a shell function, and then the script that walks it.
 * Picocli's own script takes any word for a command, even among the application's arguments.
 */
@Command(
    name = "completion",
    description = "Print a script with which bash completes tenon's commands.",
    footer = {"", "  source <(tenon completion)"})
final class CompletionCommand implements Callable<Integer> {
  @Spec CommandSpec command = CommandSpec.create();

  @Override
  public Integer call() throws IOException {
    PrintWriter script = command.commandLine().getOut();
    script.println("# Made by 'tenon completion'.");
    script.println();
    script.println("# Sets what may follow a command, or what an option of a command takes.");
    script.println("_tenon_grammar() {");
    script.println("  pipelines=" + quote(ManifestOptions.home().pipelines().keySet()));
    script.println("  case $1 in");
    describe(command.root(), script);
    script.println("  esac");
    script.println("}");
    try (InputStream walker =
        Objects.requireNonNull(CompletionCommand.class.getResourceAsStream("completion.bash"))) {
      script.println();
      script.print(new String(walker.readAllBytes(), StandardCharsets.UTF_8));
    }
    return ExitCode.OK;
  }

  private static void describe(CommandSpec spec, PrintWriter script) {
    List<String> options = new ArrayList<>();
    for (OptionSpec option : spec.options()) {
      for (String name : option.names()) {
        options.add(name);
        if (option.arity().min() > 0) {
          script.printf(
              "    %s) takes=%s ;;%n",
              quote(spec.qualifiedName() + " " + name), quote(option.paramLabel()));
        }
      }
    }
    script.printf(
        "    %s) commands=%s options=%s operand=%s ;;%n",
        quote(spec.qualifiedName()),
        quote(spec.subcommands().keySet()),
        quote(options),
        quote(
            spec.positionalParameters().stream()
                .limit(1)
                .map(ArgSpec::paramLabel)
                .collect(Collectors.joining())));
    for (CommandLine subcommand : spec.subcommands().values()) {
      describe(subcommand.getCommandSpec(), script);
    }
  }

  private static String quote(Iterable<String> words) {
    return quote(String.join(" ", words));
  }

  private static String quote(String text) {
    return "'" + text.replace("'", "'\\''") + "'";
  }
}
