package dev.tenon.cli;

import dev.tenon.runtime.InputException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Unmatched;

/**
 * The commands that the launcher script carries out. They run here only when the script refused an
 * option in which picocli sees nothing wrong.
 */
final class LaunchCommands {
  private LaunchCommands() {}

  @Command(
      name = "java",
      customSynopsis = "tenon [OPTIONS] java JAVA-ARGUMENTS...",
      description = "Run an application with Tenon as its top-tier compiler.")
  static final class Java implements Runnable {
    @Unmatched List<String> javaArguments = new ArrayList<>();

    @Override
    public void run() {
      throw refusal("java");
    }
  }

  @Command(
      name = "flags",
      customSynopsis = "tenon [OPTIONS] flags",
      description = "Print the JVM options that do the same, for JAVA_TOOL_OPTIONS or an IDE.",
      footer = {"", "'tenon --help' lists the OPTIONS."})
  static final class Flags implements Runnable {
    @Override
    public void run() {
      throw refusal("flags");
    }
  }

  private static InputException refusal(String command) {
    return new InputException(
        "the options before '" + command + "'",
        "a value may not be empty or start with '--', and a switch takes none");
  }
}
