package dev.tenon.phase.parser.flow;

import dev.tenon.model.Bytecode;
import dev.tenon.model.JavaField;
import java.lang.classfile.Opcode;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the height of the operand stack at a block. The effect of an unresolved reference is not
 * known, but the interpreter has resolved all those on some path to where it stands.
 */
final class StackHeight {
  static final int UNKNOWN = Integer.MIN_VALUE;

  /** What each opcode from 0 on adds to the height, plus four; a dot where that depends. */
  private static final String EFFECTS =
      "455555555665556655556" // nop and constants
          + "5656555556666555566665555" // loads
          + "34343333" // array loads
          + "3232333332222333322223333" // stores
          + "10101111" // array stores
          + "325556664" // pop to swap
          + "323232323232323232324444" // add to neg
          + "3333333232324" // shifts, logic, iinc
          + "545334455343444" // conversions
          + "13311" // comparisons
          + "3333332222222245433" // branches, jsr, ret, switches
          + "323234" // returns
          + "........." // fields and calls
          + "544434433" // new to monitorexit
          + "..3345"; // wide to jsr_w

  private StackHeight() {}

  /** The height in slots at the start of a node, or {@link #UNKNOWN}. */
  static int at(Node wanted, Code code, Bytecode bytecode, List<Node> nodes) {
    int[] heights = new int[nodes.size()];
    Arrays.fill(heights, UNKNOWN);
    ArrayDeque<Node> work = new ArrayDeque<>();
    for (Node node : nodes) {
      if (node.index == 0 || node.isDispatch()) {
        heights[node.index] = node.isDispatch() ? 1 : 0;
        work.add(node);
      }
    }
    while (heights[wanted.index] == UNKNOWN && !work.isEmpty()) {
      Node node = work.remove();
      int height = heights[node.index];
      for (int bci = node.start; bci < node.end && height != UNKNOWN; bci = code.next(bci)) {
        int effect = effect(code, bytecode, bci);
        height = effect == UNKNOWN ? UNKNOWN : height + effect;
      }
      for (Node successor : node.successors) {
        if (height != UNKNOWN && heights[successor.index] == UNKNOWN) {
          heights[successor.index] = height;
          work.add(successor);
        }
      }
    }
    return heights[wanted.index];
  }

  private static int effect(Code code, Bytecode bytecode, int bci) {
    Opcode opcode = code.opcode(bci);
    return switch (opcode.kind()) {
      case FIELD_ACCESS -> ofField(opcode, bytecode.fieldAt(bci));
      case INVOKE, INVOKE_DYNAMIC -> ofCall(bytecode.callAt(bci));
      case NEW_MULTI_ARRAY -> 1 - code.u1(bci + 3);
      default -> fixedEffect(opcode);
    };
  }

  static int fixedEffect(Opcode opcode) {
    return EFFECTS.charAt(opcode.bytecode()) - '4';
  }

  private static int ofField(Opcode opcode, @Nullable JavaField field) {
    if (field == null) {
      return UNKNOWN;
    }
    boolean reads = opcode == Opcode.GETFIELD || opcode == Opcode.GETSTATIC;
    return (reads ? 1 : -1) * field.storage().slots() - (field.isStatic() ? 0 : 1);
  }

  private static int ofCall(Bytecode.@Nullable Call call) {
    return call == null ? UNKNOWN : call.method().result().slots() - FlowGraph.argumentSlots(call);
  }
}
