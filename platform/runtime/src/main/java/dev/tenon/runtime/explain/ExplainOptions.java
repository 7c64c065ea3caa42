package dev.tenon.runtime.explain;

import dev.tenon.runtime.InputException;
import dev.tenon.runtime.MethodPatterns;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the options ask of {@code explain}.
 *
 * @param patterns of the methods to explain at the end
 * @param lines the file for JSON Lines
 * @param memory the bytes that the history may take
 */
public record ExplainOptions(List<String> patterns, @Nullable Path lines, long memory) {
  private static final int USUAL_MEGABYTES = 16;
  private static final int MOST_MEGABYTES = 4096;

  /** Unless it is told otherwise, the history takes at most one part in so many of the heap. */
  private static final int HEAP_SHARE = 32;

  /**
   * Checks the values of {@code --explain}, {@code --explain-json} and {@code --explain-memory}.
   */
  public static ExplainOptions of(
      List<String> patterns, @Nullable Path lines, @Nullable String megabytes) {
    for (String pattern : patterns) {
      MethodPatterns.check("--explain " + pattern, pattern);
    }
    if (megabytes == null) {
      long share = Runtime.getRuntime().maxMemory() / HEAP_SHARE;
      return new ExplainOptions(patterns, lines, Math.min(USUAL_MEGABYTES << 20, share));
    }
    int least = patterns.isEmpty() && lines == null ? 0 : 1;
    long size = megabytes.matches("[0-9]{1,4}") ? Long.parseLong(megabytes) : -1;
    if (size < least || size > MOST_MEGABYTES) {
      throw new InputException(
          "--explain-memory " + megabytes,
          "expected a whole number of megabytes from " + least + " to " + MOST_MEGABYTES);
    }
    return new ExplainOptions(patterns, lines, size << 20);
  }
}
