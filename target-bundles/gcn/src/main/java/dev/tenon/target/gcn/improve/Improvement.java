package dev.tenon.target.gcn.improve;

import dev.tenon.target.gcnisa.mir.Kernel;

/** Takes the output of the selection rules to machine IR that is valid, and better. */
public final class Improvement {
  private Improvement() {}

  /**
   * Uses are counted only once dead code is gone, and operands are fitted only once they are final.
   */
  public static void run(Kernel kernel) {
    Numbering.run(kernel);
    Leftovers.remove(kernel);
    Combining.run(kernel);
    Leftovers.remove(kernel);
    SharedReads.merge(kernel);
    Legalizing.run(kernel);
    Hoisting.run(kernel);
    Numbering.run(kernel);
    Leftovers.remove(kernel);
    ScalarRepair.run(kernel);
  }
}
