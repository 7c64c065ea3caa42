package dev.tenon.runtime;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** An option, a manifest or a file is unusable. The message is complete, and meant for the user. */
public final class InputException extends RuntimeException {
  /**
   * Reports a problem.
   *
   * @param where a file with its line, or an option as it was typed
   */
  public InputException(String where, String problem) {
    this(where, problem, null);
  }

  /** Reports a problem, keeping its cause for {@code --debug}. */
  public InputException(String where, String problem, @Nullable Throwable cause) {
    super(where + ": " + problem, cause);
  }

  /** Reports text that names no file. Most often the JVM was started in an ASCII locale. */
  public static InputException of(String where, InvalidPathException cause) {
    String problem =
        cause.getInput().indexOf('\0') >= 0
            ? "a path cannot have a NUL character"
            : "the locale cannot spell this path; set LC_ALL=C.UTF-8";
    return new InputException(where, problem, cause);
  }

  /** Reports a file that could not be read or written. */
  public static InputException of(Path file, IOException cause) {
    String reason = cause.getMessage();
    if (cause instanceof NoSuchFileException) {
      reason = "no such file or directory";
    } else if (cause instanceof AccessDeniedException) {
      reason = "permission denied";
    } else if (cause instanceof NotDirectoryException) {
      reason = "not a directory";
    } else if (cause instanceof FileSystemException failure) {
      reason = failure.getReason();
    }
    return new InputException(file.toString(), String.valueOf(reason), cause);
  }
}
