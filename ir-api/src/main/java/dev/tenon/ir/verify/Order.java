package dev.tenon.ir.verify;

import dev.tenon.ir.Block;
import dev.tenon.ir.Dominators;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the blocks' starts and the instructions in reverse post-order. So of two points that both
 * dominate a third, the one with the lower number dominates the other.
 */
final class Order {
  private final Dominators dominators;
  private final @Nullable Value[] defined;
  private final int[] points;
  private final int[] starts;

  Order(Function function) {
    dominators = function.dominators();
    defined = new Value[function.valueCount()];
    points = new int[function.valueCount()];
    starts = new int[function.blockCount()];
    int point = 0;
    for (Block block : function.blocks()) {
      starts[block.id()] = ++point;
      for (int i = 0; i < block.parameterCount(); i++) {
        define(block.parameter(i), point);
      }
      for (Instruction at = block.first(); at != null; at = at.next()) {
        define(at, ++point);
      }
    }
  }

  private void define(Value value, int point) {
    defined[value.id()] = value;
    points[value.id()] = point;
  }

  /** Whether it is a parameter or an instruction of one of the function's reachable blocks. */
  boolean defines(Value value) {
    return value.id() < defined.length && defined[value.id()] == value;
  }

  /** Above zero. A parameter has the number of its block's start. */
  int of(Value value) {
    return points[value.id()];
  }

  int start(Block block) {
    return starts[block.id()];
  }

  boolean dominates(Block above, Block below) {
    return dominators.dominates(above, below);
  }

  @Nullable Block dominator(Block block) {
    return dominators.parent(block);
  }
}
