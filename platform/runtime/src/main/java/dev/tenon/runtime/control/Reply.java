package dev.tenon.runtime.control;

/**
 * The answer to a command.
 *
 * @param status the exit status for the client
 * @param text the output if the status is 0, and otherwise the error
 * @param trace the stack trace for {@code --debug}, or empty
 */
public record Reply(int status, String text, String trace) {
  public static Reply done(String output) {
    return new Reply(0, output, "");
  }
}
