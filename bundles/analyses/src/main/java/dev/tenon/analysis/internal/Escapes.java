package dev.tenon.analysis.internal;

import dev.tenon.ir.Block;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import java.util.BitSet;

/**
 * Finds the allocations that do not escape: those that no value but their own refinements can be,
 * and that no other code gets at.
 *
 * <p>A frame state lets nothing escape, since compiled code is never entered again after it has
 * handed its frame over. A debugger, though, may change an object through a frame that goes on.
 */
final class Escapes {
  private Escapes() {}

  /** Their ids. */
  static BitSet confinedAllocations(Function function) {
    BitSet confined = new BitSet();
    if (function.compilation().showsLocals()) {
      return confined;
    }
    // In reverse post-order an allocation comes before all its uses.
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.op() == Op.NEW || at.op() == Op.NEW_ARRAY) {
          confined.set(at.id());
        } else if (!confined.isEmpty()) {
          releaseOperands(at, confined);
        }
      }
    }
    return confined;
  }

  private static void releaseOperands(Instruction user, BitSet confined) {
    for (int i = 0; i < user.operandCount(); i++) {
      if (user.operand(i).kind() == Kind.REF && !keepsToItself(user, i)) {
        confined.clear(user.operand(i).unrefined().id());
      }
    }
    for (int e = 0; e < user.edgeCount(); e++) {
      Edge edge = user.edge(e);
      for (int i = 0; i < edge.argumentCount(); i++) {
        Value argument = edge.argument(i);
        if (argument.kind() == Kind.REF) {
          confined.clear(argument.unrefined().id());
        }
      }
    }
  }

  private static boolean keepsToItself(Instruction user, int operand) {
    return switch (user.op()) {
      case REFINE, GUARD, CMP, INSTANCE_OF, HAS_CLASS, CAN_STORE, CLASS_OF, FENCE -> true;
      case ARRAY_LENGTH, ARRAY_PLACE, ARRAY_GET, ARRAY_COPY -> true;
      case VECTOR_ARRAY_GET, VECTOR_ARRAY_SET, VECTOR_ARRAY_GATHER, VECTOR_ARRAY_SCATTER -> true;
      case FIELD_GET -> Places.isPlainAccess(user);
      case FIELD_SET, ARRAY_SET -> operand < user.operandCount() - 1 && Places.isPlainAccess(user);
      default -> false;
    };
  }
}
