package dev.tenon.runtime;

import java.io.FileDescriptor;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.nio.file.Path;

/** Opens the files that options name. They stay open until the process ends. */
public final class OutputFiles {
  private OutputFiles() {}

  /**
   * Empties the file and opens it. The stream is unbuffered, so a crash loses nothing, and is no
   * channel, so an interrupt does not close it.
   */
  public static OutputStream open(String option, Path file) {
    try {
      // Opened afresh, a redirected stream would be emptied and get a position of its own.
      return switch (file.toString()) {
        case "/dev/stdout" -> new FileOutputStream(FileDescriptor.out);
        case "/dev/stderr" -> new FileOutputStream(FileDescriptor.err);
        default -> new FileOutputStream(file.toFile());
      };
    } catch (FileNotFoundException cause) {
      throw new InputException(option, "cannot write " + cause.getMessage(), cause);
    }
  }
}
