package dev.tenon.codegen.allocate;

import static dev.tenon.codegen.allocate.Values.CLASSES;
import static dev.tenon.codegen.allocate.Values.NONE;

import dev.tenon.codegen.flow.ControlFlow;
import dev.tenon.codegen.flow.LoopNest;

/** What the body of each loop will do to the registers, which its header must plan for. */
final class LoopDemands {
  /** A block that runs in a smaller share of the iterations must fend for itself. */
  private static final double WARM_SHARE = 0.1;

  /** A block has a say in so many of the loops around it, which keeps a deep nest linear. */
  private static final int MOST_LEVELS = 8;

  private final Values values;
  private final int[] pressures;
  private final double[] callFrequencies;
  private final long[] contested;
  private final long[] destroyed;
  private final float[] crossings;

  LoopDemands(
      Values values, ControlFlow flow, LoopNest loops, Liveness liveness, Lookahead lookahead) {
    this.values = values;
    pressures = new int[flow.size() * CLASSES];
    callFrequencies = new double[flow.size() * CLASSES];
    contested = new long[flow.size()];
    destroyed = new long[flow.size()];
    crossings = new float[values.count];
    for (int block = 0; block < flow.size(); block++) {
      if (loops.loopOf(block) != NONE) {
        lookahead.scan(block);
        if (lookahead.hasCall(Values.GENERAL) || lookahead.hasCall(Values.FLOAT)) {
          for (int value : liveness.entering(block)) {
            crossings[value] += lookahead.crossesCall(value) ? (float) flow.frequency(block) : 0;
          }
        }
      }
      int loop = loops.loopOf(block);
      for (int level = 0; loop != NONE && level < MOST_LEVELS; level++, loop = loops.parent(loop)) {
        boolean warm = flow.frequency(block) >= WARM_SHARE * flow.frequency(loop);
        contested[loop] |= warm ? lookahead.allClaims() : 0;
        destroyed[loop] |= warm ? values.allocatable & ~lookahead.spared() : 0;
        for (int kind = 0; kind < CLASSES; kind++) {
          int entry = loop * CLASSES + kind;
          callFrequencies[entry] += lookahead.hasCall(kind) ? flow.frequency(block) : 0;
          pressures[entry] = Math.max(pressures[entry], warm ? lookahead.pressure(kind) : 0);
        }
      }
    }
    for (int loop = 0; loop < flow.size(); loop++) {
      if (loops.isHeader(loop)) {
        discountInvariants(loop, liveness.entering(loop), flow.block(loop).parameters().length);
      }
    }
  }

  /** Returns how many registers of a class the loop can spare for values from outside it. */
  int room(int loop, int registerClass) {
    return Long.bitCount(values.registersOfClass(registerClass))
        - pressures[loop * CLASSES + registerClass];
  }

  /** Returns how often a call in the loop wipes out a class. */
  double callFrequency(int loop, int registerClass) {
    return callFrequencies[loop * CLASSES + registerClass];
  }

  /** Returns about how often a loop's parameter lives through a call in a loop. */
  double crossings(int parameter) {
    return crossings[parameter];
  }

  /** Returns the registers of a class that the loop's warm calls spare, if it has such calls. */
  long spared(int loop, int registerClass) {
    long registers = values.registersOfClass(registerClass);
    return (registers & destroyed[loop]) == 0 ? 0 : registers & ~destroyed[loop] & ~contested[loop];
  }

  /** Returns the registers that the loop's warm instructions insist on. */
  long contested(int loop) {
    return contested[loop];
  }

  /** A value that enters the header from outside is live in every block of the loop. */
  private void discountInvariants(int loop, int[] entering, int parameterCount) {
    for (int i = parameterCount; i < entering.length; i++) {
      if (!values.isPermanent(entering[i])) {
        pressures[loop * CLASSES + values.classOf(entering[i])]--;
      }
    }
  }
}
