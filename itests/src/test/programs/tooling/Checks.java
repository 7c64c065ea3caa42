package tooling;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The assertions of these programs, and the text by which they name frames. */
final class Checks {
  private Checks() {}

  static void same(Object expected, Object actual, String what) {
    if (!Objects.equals(expected, actual)) {
      throw new AssertionError(what + ": expected " + expected + " but found " + actual);
    }
  }

  static void holds(boolean condition, String complaint) {
    if (!condition) {
      throw new AssertionError(complaint);
    }
  }

  /** The frames in a class and its nested classes, as {@code method:line}. */
  static List<String> framesIn(Class<?> outer, StackTraceElement[] trace) {
    return Stream.of(trace)
        .filter(frame -> frame.getClassName().startsWith(outer.getName()))
        .map(frame -> frame.getMethodName() + ":" + frame.getLineNumber())
        .toList();
  }
}
