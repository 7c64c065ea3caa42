package dev.tenon.phase.alias;

import dev.tenon.analysis.internal.Places;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.platform.InitializerFinder;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the writes that {@link InitializerFinder} describes. The walk from an allocation ends at
 * the next frame state, so all walks together are linear.
 */
final class Initializers {
  private Initializers() {}

  static List<Instruction> of(Instruction allocation) {
    List<Instruction> stores = new ArrayList<>();
    boolean untouched = true;
    for (Instruction at = allocation.next(); at != null; at = at.next()) {
      if (untouched && isCopyInto(allocation, at)) {
        return List.of(at);
      }
      if (!keepsHidden(allocation, at)) {
        break;
      }
      if (isStoreInto(allocation, at)) {
        untouched = false;
        if (at.op() == Op.FIELD_SET || at.operand(1).unrefined() instanceof Constant) {
          stores.add(at);
        }
      }
    }
    return stores;
  }

  private static boolean isCopyInto(Instruction allocation, Instruction at) {
    return at.op() == Op.ARRAY_COPY
        && allocation.op() == Op.NEW_ARRAY
        && at.operand(0).unrefined() != allocation
        && at.operand(2).unrefined() == allocation
        && at.operand(3).is(0);
  }

  private static boolean isStoreInto(Instruction allocation, Instruction at) {
    return (at.op() == Op.FIELD_SET || at.op() == Op.ARRAY_SET)
        && at.operandCount() > 1
        && at.operand(0).unrefined() == allocation;
  }

  /** Whether the object's contents are still unseen and out of reach after the instruction. */
  private static boolean keepsHidden(Instruction allocation, Instruction at) {
    if (at.op() == Op.FENCE) {
      return at.attribute() == Ordering.STORE_STORE;
    }
    Effect effect = at.effect();
    boolean harmless = effect == Effect.NONE || effect == Effect.PINNED || Places.isPlainAccess(at);
    if (!harmless || at.state() != null) {
      return false;
    }
    if (needsOnlyHeader(at.op())) {
      return true;
    }
    for (int i = isStoreInto(allocation, at) ? 1 : 0; i < at.operandCount(); i++) {
      if (at.operand(i).unrefined() == allocation) {
        return false;
      }
    }
    return true;
  }

  private static boolean needsOnlyHeader(Op op) {
    return switch (op) {
      case REFINE, CMP, ARRAY_LENGTH, INSTANCE_OF, HAS_CLASS, CAN_STORE, CLASS_OF -> true;
      default -> false;
    };
  }
}
