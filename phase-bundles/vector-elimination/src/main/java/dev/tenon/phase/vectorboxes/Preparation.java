package dev.tenon.phase.vectorboxes;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;

/**
 * Clears the way for {@link Placement}. Tests of a box's class or nullness are answered, no guard
 * passes a box on any more, and every edge that carries a box or leads to a merge of boxes is a
 * jump, so that code can stand on it.
 */
final class Preparation {
  private Preparation() {}

  static void run(Function function, Boxes boxes) {
    for (Boxed boxed : boxes.all()) {
      boxed.reference.setType(Type.exactly(boxed.type));
    }
    Builder builder = new Builder(function);
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        switch (at.op()) {
          case CMP, HAS_CLASS, INSTANCE_OF, IS_INSTANCE, CAN_STORE, CLASS_OF ->
              answer(at, boxes, builder);
          case GUARD -> stopPassing(at, boxes, builder);
          default -> {}
        }
      }
      for (int i = 0; i < block.successorCount() && block.terminator().op() != Op.JUMP; i++) {
        if (concernsBox(block.successor(i), boxes)) {
          block.successor(i).split();
        }
      }
    }
  }

  private static void answer(Instruction test, Boxes boxes, Builder builder) {
    boolean ofBox = false;
    for (int i = 0; i < test.operandCount(); i++) {
      Boxed boxed = boxes.of(test.operand(i));
      if (boxed != null) {
        test.setOperand(i, boxed.reference);
        ofBox = true;
      }
    }
    Value answer = ofBox ? builder.before(test).simplify(test) : null;
    if (answer != null) {
      builder.replace(test, answer);
    }
  }

  /** A refinement in the guard's place keeps the users below it, and goes when they do. */
  private static void stopPassing(Instruction guard, Boxes boxes, Builder builder) {
    Value passed = guard.refined();
    if (passed != null && boxes.of(passed) != null) {
      builder.before(guard);
      builder.guard(guard.operand(0), guard.attribute(Trap.class), guard.requiredState());
      builder.replace(guard, builder.append(Op.REFINE, guard.type(), null, null, passed));
    } else if (passed == null && guard.operand(0).is(1)) {
      guard.remove();
    }
  }

  private static boolean concernsBox(Edge edge, Boxes boxes) {
    for (int i = 0; i < edge.argumentCount(); i++) {
      if (boxes.of(edge.argument(i)) != null || boxes.of(edge.target().parameter(i)) != null) {
        return true;
      }
    }
    return false;
  }
}
