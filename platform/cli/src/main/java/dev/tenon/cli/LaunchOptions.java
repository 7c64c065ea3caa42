package dev.tenon.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * The options of {@code java} and {@code flags}, which the launcher script reads for them; a test
 * keeps the two in step. Some also count {@linkplain LeadingOptions before another command}.
 */
final class LaunchOptions {
  @Option(
      names = "--pipeline",
      paramLabel = "NAME|FILE",
      description = "The manifest: default, minimal or a file.")
  String pipeline = "";

  @Option(
      names = "--bundle",
      paramLabel = "JAR",
      description = "Also install this bundle. Repeatable.")
  List<String> bundles = new ArrayList<>();

  @Mixin OverridesMixin overrides = new OverridesMixin();

  @Option(
      names = "--wait",
      description =
          "Hold main until the pipeline is ready. Implied by --pipeline, --bundle, --set,"
              + " --stress, --report and --explain.")
  boolean waiting;

  @Option(
      names = "--on-error",
      paramLabel = "fail|default",
      description =
          "With an unusable manifest or bundle: stop the launch, or warn and use default.")
  String onError = "";

  @Option(
      names = "--only",
      paramLabel = "PATTERN",
      description = "Leave C2 as top tier, and compile just these methods. Repeatable.")
  List<String> only = new ArrayList<>();

  @Option(names = "--watch", description = "Apply the manifest whenever it or its bundles change.")
  boolean watch;

  @Option(
      names = "--state-dir",
      paramLabel = "DIR",
      description = "Where the control socket and the copies of bundles go.")
  @Nullable Path stateDirectory;

  @Option(names = "--no-control", description = "Open no control socket.")
  boolean noControl;

  @Option(
      names = "--phase-budget",
      paramLabel = "SECONDS",
      description = "The processor time that one phase may spend on one method. Default: 10.")
  String phaseBudget = "";

  @Option(
      names = "--time-budget",
      paramLabel = "SECONDS",
      description = "The processor time past which a method gets less optimization. Default: 5.")
  String timeBudget = "";

  @Option(
      names = "--size-budget",
      paramLabel = "COUNT",
      description = "The same for its IR's values and blocks. Default: 200000.")
  String sizeBudget = "";

  @Option(names = "--strict", description = "End the process when a phase fails.")
  boolean strict;

  @Option(names = "--verify", description = "Check the IR after each phase, and the allocation.")
  boolean verify;

  @Mixin StressMixin stress = new StressMixin();

  @Mixin ExplainMixin explain = new ExplainMixin();

  @Option(
      names = "--explain-memory",
      paramLabel = "MB",
      description = "How much of the heap explain's records may take. Default: 16. 0 keeps none.")
  String explainMemory = "";

  @Option(
      names = "--perf",
      paramLabel = "DIR",
      description = "Write Tenon's code and its source lines there, for perf inject --jit.")
  String perf = "";

  @Mixin ReportMixin report = new ReportMixin();

  @Mixin Reporting reporting = new Reporting();

  @Option(
      names = "--skip",
      paramLabel = "PATTERN",
      description = "Leave these methods to C1. Repeatable.")
  List<String> skip = new ArrayList<>();
}
