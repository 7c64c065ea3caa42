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

  /** Among them are --strict and --verify, where a command does as they say in any case. */
  private static final Map<String, Set<String>> ALSO_HEEDED =
      Map.of(
          "sweep", Set.of("--phase-budget", "--time-budget", "--size-budget", "--verify"),
          "compile", Set.of("--strict"),
          "opt", Set.of("--strict", "--verify"),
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
        || command.findOption(option) != null
        || ALSO_HEEDED.getOrDefault(command.name(), Set.of()).contains(option);
  }
}
