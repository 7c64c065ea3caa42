package harness;

import java.lang.reflect.Array;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Callable;

/** Puts a result or an exception into one line that is the same in every JVM. */
public final class Outcome {
  private Outcome() {}

  /** What the action returns or throws. */
  public static Object of(Callable<?> action) {
    try {
      return action.call();
    } catch (Exception | VirtualMachineError | LinkageError thrown) {
      return thrown;
    }
  }

  static void compare(String what, String expected, String actual) {
    if (!expected.equals(actual)) {
      throw new AssertionError(what + " gave " + actual + ", but the interpreter " + expected);
    }
  }

  /** NaNs look alike, since Java leaves their bits open. Other objects show just their class. */
  static String describe(Object value) {
    if (value == null
        || value instanceof Number
        || value instanceof Boolean
        || value instanceof Class) {
      return String.valueOf(value);
    }
    if (value instanceof Character character) {
      return Integer.toString(character);
    }
    if (value instanceof String text) {
      return text.replace("\n", "\\n");
    }
    if (value instanceof Throwable thrown) {
      return trace(thrown);
    }
    if (value instanceof List<?> list) {
      return describe(list.toArray());
    }
    if (!value.getClass().isArray()) {
      return value.getClass().getName();
    }
    StringJoiner text = new StringJoiner(", ", value.getClass().getName().concat("{"), "}");
    for (int i = 0; i < Array.getLength(value); i++) {
      text.add(describe(Array.get(value, i)));
    }
    return text.toString();
  }

  /** The frames down to the harness, each with its line. */
  private static String trace(Throwable thrown) {
    StringBuilder text = new StringBuilder(describe(thrown.toString()));
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if (frame.getClassName().startsWith("harness.")) {
        break;
      }
      text.append(" at ").append(frame.getMethodName()).append(':').append(frame.getLineNumber());
    }
    return thrown.getCause() == null ? text.toString() : text + " from " + trace(thrown.getCause());
  }
}
