package dev.tenon.boot;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/**
 * Tenon's only use of the application's standard error and exit status. It goes past {@code
 * System.err} and shutdown hooks, which the application may have replaced or may be blocking.
 */
public final class Exit {
  /** The status when a compilation or Tenon itself failed. */
  public static final int FAILED = 1;

  /** The status when an option, a manifest or a file was unusable. */
  public static final int UNUSABLE_INPUT = 2;

  private Exit() {}

  /** Prints the message, and the stack trace if one is given. */
  public static void warn(String message, @Nullable Throwable trace) {
    PrintStream error = error();
    error.println("tenon: " + message);
    if (trace != null) {
      trace.printStackTrace(error);
    }
  }

  /** Prints text that the user has asked for. */
  public static void print(String text) {
    if (!text.isEmpty()) {
      error().print(text);
    }
  }

  private static PrintStream error() {
    return new PrintStream(new FileOutputStream(FileDescriptor.err), true, System.err.charset());
  }

  /** Prints like {@link #warn}, then ends the process. */
  public static void now(int status, String message, @Nullable Throwable trace) {
    warn(message, trace);
    Runtime.getRuntime().halt(status);
  }
}
