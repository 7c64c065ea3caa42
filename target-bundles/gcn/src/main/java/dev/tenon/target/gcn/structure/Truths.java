package dev.tenon.target.gcn.structure;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Turns into ints the truth values that have to be kept. Selection works all others out anew where
 * they are used, so that a lane mask never outlives the execution mask that it was made under.
 */
final class Truths {
  /** How many ops may be repeated for one use. */
  private static final int LARGEST = 16;

  private Truths() {}

  static void confine(Function function) {
    Builder builder = new Builder(function);
    for (Block block : function.blocks()) {
      for (int i = block.parameterCount() - 1; i >= 0; i--) {
        if (block.parameter(i).kind() == Kind.I1) {
          widen(block.parameter(i), builder);
        }
      }
    }
    Map<Value, Integer> sizes = new HashMap<>();
    for (Instruction at : Structure.instructions(function)) {
      int size = 1;
      for (int i = 0; at.kind() == Kind.I1 && i < at.operandCount(); i++) {
        if (sizes.getOrDefault(at.operand(i), 0) > LARGEST) {
          builder.before(at);
          at.setOperand(i, fromInt(builder, toInt(builder, at.operand(i))));
        }
        size += sizes.getOrDefault(at.operand(i), 0);
      }
      sizes.put(at, at.kind() == Kind.I1 ? size : 0);
    }
  }

  private static void widen(Parameter truth, Builder builder) {
    Block block = truth.block();
    Parameter number = block.addParameter(Type.I32);
    for (int p = 0; p < block.predecessorCount(); p++) {
      Edge edge = block.predecessor(p);
      builder.before(edge.source().terminator());
      edge.addArgument(toInt(builder, edge.argument(truth.index())));
    }
    truth.replaceWith(fromInt(builder.before(Objects.requireNonNull(block.first())), number));
    block.removeParameter(truth.index());
  }

  static Value toInt(Builder builder, Value truth) {
    return truth instanceof Constant known
        ? builder.i32(known.asInt())
        : builder.append(Op.FROM_BOOL, Type.I32, null, null, truth);
  }

  static Value fromInt(Builder builder, Value number) {
    return builder.append(Op.CMP, Type.I1, Condition.NE, null, number, builder.i32(0));
  }
}
