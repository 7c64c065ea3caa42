package dev.tenon.itests.fuzz;

/**
 * What became of one program.
 *
 * @param failure empty if it passed. Otherwise a kind, a colon and the details
 * @param entered how many calls began in Tenon's code
 * @param collections how many collections ran in the middle of such a call
 */
record Verdict(String failure, int entered, int collections) {
  static Verdict failed(String failure) {
    return new Verdict(failure, 0, 0);
  }

  boolean passed() {
    return failure.isEmpty();
  }

  /** What a shrunk program must have in common with the original, such as "wrong answer". */
  String kind() {
    return failure.split(":", 2)[0];
  }
}
