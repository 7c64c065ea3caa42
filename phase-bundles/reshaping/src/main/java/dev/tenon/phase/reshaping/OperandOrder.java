package dev.tenon.phase.reshaping;

import dev.tenon.analysis.UseCounts;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.plugin.Forms;

/**
 * Puts constants on the right and, for two-address code, gives each result the operand that it can
 * overwrite with no copy. That is the parameter whose next value it is, or else a value that has no
 * other use. A load with one use goes right, where it may become a memory operand.
 */
final class OperandOrder {
  /** In rising order of how well an operand serves as the one that is overwritten. */
  private enum Fitness {
    CONSTANT,
    MEMORY,
    LIVES_ON,
    DIES
  }

  private final Builder builder;
  private final UseCounts uses;
  private final boolean twoAddress;
  private int exchanges;

  private OperandOrder(Builder builder, UseCounts uses, boolean twoAddress) {
    this.builder = builder;
    this.uses = uses;
    this.twoAddress = twoAddress;
  }

  /** Gives the number of exchanges. The use counts stay right. */
  static int arrange(Builder builder, UseCounts uses, Forms forms) {
    OperandOrder order = new OperandOrder(builder, uses, forms.isTwoAddress());
    for (Block block : builder.function().blocks()) {
      order.arrange(block);
    }
    return order.exchanges;
  }

  private void arrange(Block block) {
    for (Instruction at = block.first(); at != null; at = at.next()) {
      if (at.op().isCommutative()
          && fitness(at.operand(1), block).compareTo(fitness(at.operand(0), block)) > 0) {
        exchange(at, 0);
      }
    }
    for (int s = 0; twoAddress && s < block.successorCount(); s++) {
      Edge edge = block.successor(s);
      for (int i = 0; i < edge.argumentCount(); i++) {
        if (edge.argument(i) instanceof Instruction next) {
          accumulate(next, edge.target().parameter(i));
        }
      }
    }
  }

  private Fitness fitness(Value operand, Block block) {
    if (operand instanceof Constant) {
      return Fitness.CONSTANT;
    }
    if (twoAddress
        && uses.of(operand) == 1
        && operand instanceof Instruction source
        && source.block() == block) {
      return source.op() == Op.LOAD ? Fitness.MEMORY : Fitness.DIES;
    }
    return Fitness.LIVES_ON;
  }

  /** Has the next value of a parameter overwrite its present one. */
  private void accumulate(Instruction next, Value parameter) {
    if (next.op().isCommutative() && next.operand(1) == parameter) {
      exchange(next, 0);
    } else if (next.op() == Op.SELECT
        && next.operand(1) == parameter
        && next.operand(0) instanceof Instruction compare
        && compare.op() == Op.CMP
        && uses.of(compare) == 1) {
      Condition opposite = compare.attribute(Condition.class).negated(compare.operand(0).kind());
      builder.before(compare);
      builder.replace(compare, builder.append(Op.CMP, Type.I1, opposite, null, compare.operands()));
      exchange(next, 1);
    }
  }

  private void exchange(Instruction instruction, int first) {
    Value value = instruction.operand(first);
    instruction.setOperand(first, instruction.operand(first + 1));
    instruction.setOperand(first + 1, value);
    exchanges++;
  }
}
