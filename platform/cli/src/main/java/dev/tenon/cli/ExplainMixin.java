package dev.tenon.cli;

import dev.tenon.runtime.explain.ExplainOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code explain} that a launch and {@code compile} share. */
final class ExplainMixin {
  /** The process is Tenon's own here, so nothing need be dropped. */
  private static final String MEGABYTES = "4096";

  @Option(
      names = "--explain",
      paramLabel = "PATTERN",
      description = "At the end, say what was done with these methods and why. Repeatable.")
  List<String> patterns = new ArrayList<>();

  @Option(
      names = "--explain-json",
      paramLabel = "FILE",
      description = "Write the same for every compilation, as JSON Lines.")
  @Nullable String lines;

  /** These options, after the same ones that stood before the command. */
  ExplainOptions after(ExplainMixin earlier) {
    String file = lines == null ? earlier.lines : lines;
    List<String> all = Stream.concat(earlier.patterns.stream(), patterns.stream()).toList();
    String pid = Long.toString(ProcessHandle.current().pid());
    return ExplainOptions.of(
        all,
        file == null ? null : Path.of(file.replace("%p", pid)),
        all.isEmpty() && file == null ? "0" : MEGABYTES);
  }
}
