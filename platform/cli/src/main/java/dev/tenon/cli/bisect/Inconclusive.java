package dev.tenon.cli.bisect;

/** The search has ended without a workaround. The message tells the user why. */
final class Inconclusive extends RuntimeException {
  Inconclusive(String message) {
    super(message);
  }

  /** Shows what the command printed last, if anything. */
  Inconclusive(String message, String output) {
    this(
        output.isBlank()
            ? message
            : message + " Its output ended:\n" + output.indent(4).stripTrailing());
  }
}
