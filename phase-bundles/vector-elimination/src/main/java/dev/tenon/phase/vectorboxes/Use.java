package dev.tenon.phase.vectorboxes;

import dev.tenon.ir.Edge;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operand of an instruction, or with an edge, an argument on that edge of a terminator. */
record Use(Instruction user, @Nullable Edge edge, int index) {
  /** What flows into a block's parameter or a {@code select}. */
  static List<Use> into(Value merge) {
    if (!(merge instanceof Parameter parameter)) {
      Instruction select = (Instruction) merge;
      return List.of(new Use(select, null, 1), new Use(select, null, 2));
    }
    List<Use> uses = new ArrayList<>(parameter.block().predecessorCount());
    for (int i = 0; i < parameter.block().predecessorCount(); i++) {
      Edge edge = parameter.block().predecessor(i);
      uses.add(new Use(edge.source().terminator(), edge, parameter.index()));
    }
    return uses;
  }

  Value value() {
    return edge == null ? user.operand(index) : edge.argument(index);
  }

  void set(Value value) {
    if (edge == null) {
      user.setOperand(index, value);
    } else {
      edge.setArgument(index, value);
    }
  }

  /** The parameter or {@code select} that the value flows into; null for any other use. */
  @Nullable Value merge() {
    if (edge != null) {
      return edge.target().parameter(index);
    }
    return user.op() == Op.SELECT ? user : null;
  }
}
