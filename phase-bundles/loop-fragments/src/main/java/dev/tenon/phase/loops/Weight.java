package dev.tenon.phase.loops;

import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.ir.Block;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.VectorUnit;

/**
 * What one iteration of a loop costs, with one of each loop inside it.
 *
 * @param size about how many machine instructions it becomes
 * @param brief whether it is certain to take little time: it has no call, allocation or lock, and
 *     no op that works through a whole array. Only such a loop may go without its poll.
 */
record Weight(int size, boolean brief) {
  /** What the host builds round a call, an allocation or the store of a reference. */
  private static final int EXPANDED = 12;

  private static final int TYPE_TEST = 4;

  static Weight of(CanonicalLoop loop, Context context) {
    Machine machine = loop.header().function().compilation().machine();
    VectorUnit unit = context.target().forms(machine).vectors();
    int size = 0;
    boolean brief = true;
    for (Block block : loop.isInnermost() ? loop.loop().outline() : loop.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        size += sizeOf(at) * pieces(at.kind(), unit);
        brief &= isBrief(at);
      }
    }
    return new Weight(Math.max(size, 1), brief);
  }

  /** How many registers a value takes, each with an instruction of its own. */
  private static int pieces(Kind kind, VectorUnit unit) {
    int pieces = 1;
    while (kind.isVector()
        && pieces < kind.lanes()
        && !unit.holds(kind.withLanes(kind.lanes() / pieces))) {
      pieces *= 2;
    }
    return pieces;
  }

  static int sizeOf(Instruction instruction) {
    return switch (instruction.op()) {
      case REFINE, POLL, CHECKPOINT, JUMP, KEEP_ALIVE -> 0;
      case INSTANCE_OF, CAN_STORE, IS_INSTANCE -> TYPE_TEST;
      case FIELD_SET, ARRAY_SET, FLAT_SET, UNSAFE_SET ->
          instruction.operand(instruction.operandCount() - 1).kind() == Kind.REF ? EXPANDED : 1;
      default -> isBrief(instruction) ? 1 : EXPANDED;
    };
  }

  private static boolean isBrief(Instruction instruction) {
    return switch (instruction.op()) {
      case FIELD_GET, ARRAY_GET, UNSAFE_GET, FIELD_SET, ARRAY_SET, UNSAFE_SET -> true;
      case FLAT_GET, FLAT_SET -> true;
      case GUARD, POLL, CHECKPOINT, KEEP_ALIVE, CURRENT_THREAD, PEEK_HASH, COUNT -> true;
      case JUMP, BRANCH, TABLE -> true;
      case EXTENSION, ROUTINE, FREM -> false;
      default ->
          instruction.op().isVectorAccess()
              || instruction.effect() == Effect.NONE
              || instruction.effect() == Effect.PINNED;
    };
  }
}
