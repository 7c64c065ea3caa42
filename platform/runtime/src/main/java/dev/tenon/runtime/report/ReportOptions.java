package dev.tenon.runtime.report;

import dev.tenon.runtime.InputException;
import dev.tenon.runtime.MethodPatterns;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user has asked of a report.
 *
 * @param directory null if there is to be none
 */
public record ReportOptions(
    @Nullable Path directory, MethodPatterns filter, List<Path> sourcePath) {
  /** No report. */
  public static final ReportOptions NONE = of(null, List.of(), List.of());

  /** Takes the values of {@code --report}, {@code --report-filter} and {@code --source-path}. */
  public static ReportOptions of(
      @Nullable Path directory, List<String> filter, List<Path> sourcePath) {
    if (directory == null && !(filter.isEmpty() && sourcePath.isEmpty())) {
      throw new InputException(
          filter.isEmpty() ? "--source-path" : "--report-filter", "needs --report DIR");
    }
    for (Path sources : sourcePath) {
      if (!Files.exists(sources)) {
        throw new InputException("--source-path " + sources, "no such file or directory");
      }
    }
    return new ReportOptions(directory, new MethodPatterns("--report-filter", filter), sourcePath);
  }
}
