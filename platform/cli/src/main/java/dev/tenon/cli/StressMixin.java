package dev.tenon.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The stress options, of a launch and of each command that compiles. */
final class StressMixin {
  @Option(
      names = "--stress",
      paramLabel = "KINDS",
      description =
          "Make rare things common, to find faults: guards, safepoints, registers, order,"
              + " pipelines or all, with commas between. Repeatable.")
  List<String> kinds = new ArrayList<>();

  @Option(
      names = "--stress-seed",
      paramLabel = "N",
      description = "What the random choices of --stress follow from. Default: 0.")
  @Nullable String seed;

  /** A command's options together with those that stand before the command. */
  StressMixin after(StressMixin launch) {
    StressMixin both = new StressMixin();
    both.kinds.addAll(launch.kinds);
    both.kinds.addAll(kinds);
    both.seed = seed == null ? launch.seed : seed;
    return both;
  }
}
