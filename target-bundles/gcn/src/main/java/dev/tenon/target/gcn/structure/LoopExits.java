package dev.tenon.target.gcn.structure;

import dev.tenon.analysis.Loop;
import dev.tenon.analysis.Loops;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import dev.tenon.target.gcn.kernel.GcnOp;
import java.util.HashMap;
import java.util.Map;

/**
 * Leads every use of a value outside its loop through {@link GcnOp#PER_LANE}. The lanes may agree
 * on a counter in each iteration, and yet leave the loop with different counts.
 */
final class LoopExits {
  private record Exit(Value value, int depth) {}

  private final Builder builder;
  private final Loops loops;
  private final Map<Exit, Value> marked = new HashMap<>();

  private LoopExits(Function function, Loops loops) {
    this.builder = new Builder(function);
    this.loops = loops;
  }

  static void mark(Function function, Loops loops) {
    LoopExits exits = new LoopExits(function, loops);
    for (Instruction at : Structure.instructions(function)) {
      for (int i = 0; i < at.operandCount(); i++) {
        at.setOperand(i, exits.usedIn(at.block(), at.operand(i)));
      }
      for (int e = 0; e < at.edgeCount(); e++) {
        Edge edge = at.edge(e);
        for (int i = 0; i < edge.argumentCount(); i++) {
          edge.setArgument(i, exits.usedIn(at.block(), edge.argument(i)));
        }
      }
    }
  }

  private Value usedIn(Block user, Value value) {
    if (value instanceof Constant) {
      return value;
    }
    Block home =
        value instanceof Parameter parameter ? parameter.block() : ((Instruction) value).block();
    Loop common = loops.of(home);
    while (common != null && !loops.contains(common, user)) {
      common = common.parent();
    }
    if (common == loops.of(home)) {
      return value;
    }
    int depth = common == null ? 0 : common.depth();
    return marked.computeIfAbsent(new Exit(value, depth), _ -> keep(value, home, depth));
  }

  /** A comparison is made where it is used, so it is the int that has to be kept. */
  private Value keep(Value value, Block home, int depth) {
    builder.before(home.terminator());
    Value number = value.kind() == Kind.I1 ? Truths.toInt(builder, value) : value;
    Value kept = GcnOp.PER_LANE.build(builder, number.type(), number, builder.i32(depth));
    return value.kind() == Kind.I1 ? Truths.fromInt(builder, kept) : kept;
  }
}
