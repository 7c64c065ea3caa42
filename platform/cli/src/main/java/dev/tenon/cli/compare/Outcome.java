package dev.tenon.cli.compare;

/** What came of one run. */
public sealed interface Outcome {
  /**
   * The run counts.
   *
   * @param compiled how many of Tenon's compilations were installed, in all the run's JVMs
   * @param failed how many failed
   */
  record Measured(double value, long compiled, long failed) implements Outcome {}

  /**
   * The run says nothing about the contender's speed.
   *
   * @param output the last lines that the command wrote
   */
  record Spoiled(String reason, String output) implements Outcome {
    /** Tells the user that the subject was not measured, and why. */
    public String account(String subject) {
      String ending = output.isBlank() ? "" : ". Its output ends:\n" + output.indent(4);
      return (subject + " was not measured: " + reason + ending).stripTrailing();
    }
  }
}
