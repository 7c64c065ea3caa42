package dev.tenon.target.gcn.structure;

import dev.tenon.analysis.Loops;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.List;
import java.util.stream.Stream;

/**
 * Removes branches around a few cheap ops. A wave whose lanes disagree runs both sides anyway, and
 * pays for the execution mask too.
 *
 * <pre>
 * branch c, meet(x + 1), meet(y)         =>   jump meet(select c, x + 1, y)
 * branch c, next, no; next: branch d, yes, no   =>   branch c & d, yes, no
 * </pre>
 *
 * What moves up keeps a type that held only below the branch. That is harmless, as its value is
 * used only where the branch would have led.
 */
final class Choices {
  /** About what it takes to run two sides under their own masks. */
  private static final int MOST_COST = 10;

  private static final int COSTLY = MOST_COST + 1;

  private final Builder builder;
  private final Endings endings;
  private final Loops loops;

  private Choices(Function function, Endings endings) {
    this.builder = new Builder(function);
    this.endings = endings;
    this.loops = new Loops(function);
  }

  static void flatten(Function function, Endings endings) {
    boolean changed = true;
    while (changed) {
      changed = false;
      dropLoneParameters(function);
      Choices choices = new Choices(function, endings);
      for (Block block : function.blocks().reversed()) {
        changed |= block.isTerminated() && choices.simplify(block);
      }
    }
  }

  /** Those of blocks with one predecessor. */
  static void dropLoneParameters(Function function) {
    function.blocks().forEach(Choices::dropLoneParameters);
  }

  private static void dropLoneParameters(Block block) {
    for (int i = block.parameterCount() - 1; i >= 0 && block.predecessorCount() == 1; i--) {
      block.parameter(i).replaceWith(block.predecessor(0).argument(i));
      block.removeParameter(i);
    }
  }

  private boolean simplify(Block block) {
    Instruction last = block.terminator();
    if (last.op() == Op.BRANCH) {
      return select(last) || conjoin(last, 0) || conjoin(last, 1);
    }
    if (last.op() != Op.JUMP || !isSide(last.edge(0).target())) {
      return false;
    }
    Block next = last.edge(0).target();
    dropLoneParameters(next);
    last.remove();
    block.absorb(next);
    return true;
  }

  private boolean isSide(Block block) {
    return block.predecessorCount() == 1 && !endings.isEnding(block);
  }

  private boolean select(Instruction branch) {
    Edge ifTrue = pastSide(branch.edge(0));
    Edge ifFalse = pastSide(branch.edge(1));
    if (ifTrue.target() != ifFalse.target()) {
      return false;
    }
    Block block = branch.block();
    List<Block> sides =
        Stream.of(ifTrue, ifFalse).map(Edge::source).filter(side -> side != block).toList();
    int cost = sides.stream().mapToInt(Choices::cost).sum();
    for (int i = 0; i < ifTrue.argumentCount(); i++) {
      cost += ifTrue.argument(i) == ifFalse.argument(i) ? 0 : words(ifTrue.argument(i));
    }
    if (cost > MOST_COST) {
      return false;
    }
    sides.forEach(side -> dissolve(side, branch));
    builder.before(branch);
    Value[] arguments = ifTrue.arguments();
    for (int i = 0; i < arguments.length; i++) {
      Value other = ifFalse.argument(i);
      if (arguments[i] != other) {
        Type type = arguments[i].type().union(other.type());
        arguments[i] =
            builder.append(Op.SELECT, type, null, null, branch.operand(0), arguments[i], other);
      }
    }
    builder.replace(branch, null);
    builder.at(block).jump(ifTrue.target(), arguments);
    return true;
  }

  private Edge pastSide(Edge edge) {
    Block side = edge.target();
    return isSide(side) && side.terminator().op() == Op.JUMP && cost(side) <= MOST_COST
        ? side.successor(0)
        : edge;
  }

  /** Ways out of a loop or of the kernel are left apart, since each then costs one comparison. */
  private boolean conjoin(Instruction first, int onward) {
    Block block = first.block();
    Block side = first.edge(onward).target();
    Edge shared = first.edge(1 - onward);
    Instruction second = side.terminator();
    if (!isSide(side)
        || second.op() != Op.BRANCH
        || cost(side) > MOST_COST / 2
        || endings.isEnding(shared.target())
        || loops.of(shared.target()) != loops.of(block)) {
      return false;
    }
    int taken = Switches.leadAlike(shared, second.edge(0)) ? 1 : 0;
    if (!Switches.leadAlike(shared, second.edge(1 - taken))) {
      return false;
    }
    dissolve(side, first);
    builder.before(first);
    Value both =
        builder.append(Op.AND, Type.I1, null, null, takes(first, onward), takes(second, taken));
    builder.replace(first, null);
    Edge yes = second.edge(taken);
    double probability = first.edge(onward).probability() * yes.probability();
    builder
        .at(block)
        .branch(
            both,
            new Edge(yes.target(), probability, yes.arguments()),
            new Edge(shared.target(), 1 - probability, shared.arguments()));
    return true;
  }

  private Value takes(Instruction branch, int edge) {
    return edge == 0
        ? branch.operand(0)
        : builder.append(Op.XOR, Type.I1, null, null, branch.operand(0), builder.bool(true));
  }

  private static void dissolve(Block side, Instruction branch) {
    dropLoneParameters(side);
    side.terminator().remove();
    Structure.instructions(side).forEach(each -> each.moveBefore(branch));
  }

  private static int cost(Block side) {
    int cost = 0;
    for (Instruction at = side.first(); at != null && at != side.last(); at = at.next()) {
      cost +=
          switch (at.op()) {
            case FDIV, SQRT, LOAD -> COSTLY;
            case TRUNC, ZEXT, BITCAST -> 0;
            default -> at.effect() == Effect.NONE ? words(at) : COSTLY;
          };
    }
    return cost;
  }

  private static int words(Value value) {
    return Math.ceilDiv(value.kind().bits(), Integer.SIZE);
  }
}
