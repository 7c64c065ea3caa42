package dev.tenon.cli;

import dev.tenon.runtime.report.ReportOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the HTML report, which a launch and {@code compile} share. */
final class ReportMixin {
  @Option(
      names = "--report",
      paramLabel = "DIR",
      description = "Write an HTML report of each compilation. Open DIR/index.html.")
  @Nullable String directory;

  @Option(
      names = "--report-filter",
      paramLabel = "PATTERN",
      description = "Report only these methods. Repeatable.")
  List<String> filter = new ArrayList<>();

  @Option(
      names = "--source-path",
      paramLabel = "DIR|JAR",
      description = "Where the report finds source files. Repeatable.")
  List<Path> sourcePath = new ArrayList<>();

  /** These options, after the same ones that stood before the command. */
  ReportOptions after(ReportMixin earlier) {
    String chosen = directory == null ? earlier.directory : directory;
    String pid = Long.toString(ProcessHandle.current().pid());
    return ReportOptions.of(
        chosen == null ? null : Path.of(chosen.replace("%p", pid)),
        Stream.concat(earlier.filter.stream(), filter.stream()).toList(),
        Stream.concat(earlier.sourcePath.stream(), sourcePath.stream()).toList());
  }
}
