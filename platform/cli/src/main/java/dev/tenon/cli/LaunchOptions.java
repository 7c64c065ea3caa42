package dev.tenon.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/**
 * The options of {@code java} and {@code flags}, declared for help and for error messages. The
 * launcher script is what reads them, and a test keeps the two in step.
 */
final class LaunchOptions {
  @Option(
      names = "--pipeline",
      paramLabel = "NAME|FILE",
      description = "The manifest: default, minimal or a file. Implies --wait.")
  String pipeline = "";

  @Option(
      names = "--set",
      paramLabel = "PHASE.OPTION=VALUE",
      description = "Override one option. Repeatable. Implies --wait.")
  List<String> overrides = new ArrayList<>();

  @Option(names = "--wait", description = "Hold main until the pipeline is ready.")
  boolean waiting;

  @Option(names = "--strict", description = "End the process when a phase fails.")
  boolean strict;

  @Option(names = "--verify", description = "Check the IR after each phase, and the allocation.")
  boolean verify;

  @Option(names = "--stats", paramLabel = "FILE", description = "At exit, write counts as JSON.")
  String stats = "";

  @Option(
      names = "--log",
      paramLabel = "FILE",
      description = "Log each compilation, failure and remark.")
  String log = "";

  @Option(
      names = "--log-filter",
      paramLabel = "PATTERN",
      description = "Log only these methods, and failures. Repeatable.")
  List<String> logFilter = new ArrayList<>();

  @Option(
      names = "--dump",
      paramLabel = "PATTERN",
      description = "Log these methods' IR after each phase, and their code. Repeatable.")
  List<String> dump = new ArrayList<>();

  @Option(
      names = "--skip",
      paramLabel = "PATTERN",
      description = "Leave these methods to C1. Repeatable.")
  List<String> skip = new ArrayList<>();
}
