package dev.tenon.platform;

import org.jspecify.annotations.Nullable;

/** Checks a file of a target's code, for the command line. */
public interface CodeValidator {
  /**
   * What was found.
   *
   * @param report for the user
   */
  record Verdict(String report, int errors, int warnings) {}

  /** The file or the processor's name cannot be used. The message is the cause. */
  final class Unusable extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String where;

    public Unusable(String where, String problem, @Nullable Throwable cause) {
      super(problem, cause);
      this.where = where;
    }

    /** The file with any line and column, or the option. */
    public String where() {
      return where;
    }
  }

  /** The name of the target whose code it reads. */
  String target();

  /**
   * Checks the bytes of a file.
   *
   * @param cpu the processor to check for, or null for the one that the file names
   * @param json whether the report is JSON or plain text
   * @throws Unusable if nothing could be checked
   */
  Verdict validate(String fileName, byte[] file, @Nullable String cpu, boolean json);
}
