package dev.tenon.phase.loops;

import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.analysis.internal.Copying;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Instruction;

/**
 * Replaces a loop by one copy for each of its iterations, with no test and no poll.
 *
 * @param test the branch that ends the loop
 * @param trips how often it passes before it does so
 */
record FullUnrolling(CanonicalLoop loop, Instruction test, int trips) implements Transformation {
  @Override
  public int copies() {
    return Math.max(trips - 1, 0);
  }

  @Override
  public String outcome() {
    return "unrolled fully, for " + trips + " trips";
  }

  @Override
  public void apply(Copying copying, Builder builder) {
    copying.open(loop).unroll(test, trips);
  }
}
