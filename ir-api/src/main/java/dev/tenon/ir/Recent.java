package dev.tenon.ir;

import org.jspecify.annotations.Nullable;

/** The pure instructions that a builder has made lately, by hash. A collision forgets one. */
final class Recent {
  private static final int SIZE = 256;

  private final @Nullable Instruction[] instructions = new Instruction[SIZE];
  private final int[] stamps = new int[SIZE];

  /**
   * An earlier instruction with the same result; or null, after which this one can be found.
   *
   * @param stamp is the same only for places where all that was built before dominates
   */
  @Nullable Instruction findOrAdd(Instruction instruction, int stamp) {
    int slot = instruction.numberingHash() & (SIZE - 1);
    Instruction earlier = instructions[slot];
    if (earlier != null
        && stamps[slot] == stamp
        && earlier.isPlaced()
        && earlier.computesSameAs(instruction)) {
      return earlier;
    }
    instructions[slot] = instruction;
    stamps[slot] = stamp;
    return null;
  }
}
