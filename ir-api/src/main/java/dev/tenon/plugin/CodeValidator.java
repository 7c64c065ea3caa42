package dev.tenon.plugin;

import org.jspecify.annotations.Nullable;

/** Checks a file of a target's code, for the command line. */
public interface CodeValidator {
  /**
   * What was found.
   *
   * @param report for the user
   */
  record Verdict(String report, int errors, int warnings) {}

  /** The name of the target whose code it reads. */
  String target();

  /**
   * Checks the bytes of a file.
   *
   * @param cpu the processor to check for, or null for the one that the file names
   * @param json whether the report is JSON or plain text
   * @throws IllegalArgumentException with the file's name and the cause, if it cannot be read
   */
  Verdict validate(String fileName, byte[] file, @Nullable String cpu, boolean json);
}
