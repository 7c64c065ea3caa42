package dev.tenon.cli;

import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * Refuses a launch's option that stands before a command which would ignore it. A command heeds
 * those that it also takes after its name, and those listed here.
 */
final class LeadingOptions {
  /** They start JVMs, and give them all the options. */
  private static final Set<String> LAUNCHING = Set.of("java", "flags", "compare", "bisect");

  /** An alias for the launcher may give it to all commands. Most keep no state. */
  private static final String STATE_DIRECTORY = "--state-dir";

  /** They compile in their own JVM, and either take {@link #IMPLIED} or do so unasked. */
  private static final Set<String> COMPILING = Set.of("sweep", "compile", "opt");

  private static final Set<String> IMPLIED =
      Set.of("--strict", "--verify", "--wait", "--no-control");

  private static final Map<String, Set<String>> ALSO_HEEDED =
      Map.of(
          "sweep", Set.of("--phase-budget", "--time-budget", "--size-budget"),
          "bundles", Set.of("--pipeline"),
          "check", Set.of("--set"),
          "show", Set.of("--pipeline", "--set"),
          "schema", Set.of("--pipeline"));

  private LeadingOptions() {}

  static void check(ParseResult line) {
    List<CommandSpec> commands =
        line.asCommandLineList().stream().skip(1).map(each -> each.getCommandSpec()).toList();
    for (OptionSpec option : line.matchedOptions()) {
      String name = option.longestName();
      if (!commands.isEmpty() && commands.stream().noneMatch(command -> heeds(command, name))) {
        CommandSpec last = commands.getLast();
        throw new ParameterException(
            last.commandLine(), name + ": it has no effect on '" + last.qualifiedName() + "'");
      }
    }
  }

  private static boolean heeds(CommandSpec command, String option) {
    return LAUNCHING.contains(command.name())
        || option.equals(STATE_DIRECTORY)
        || (COMPILING.contains(command.name()) && IMPLIED.contains(option))
        || command.findOption(option) != null
        || ALSO_HEEDED.getOrDefault(command.name(), Set.of()).contains(option);
  }
}
