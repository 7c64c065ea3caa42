package dev.tenon.phase.canonicalizer;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;

/**
 * Turns a branch whose sides meet again at once into selections, where the profile says that the
 * processor would often guess the branch wrong.
 *
 * <pre>branch c, meet(x + 1), meet(y)   =>   jump meet(select c, x + 1, y)</pre>
 *
 * Both sides then always run, so they may hold only a few cheap ops, which lose what the branch
 * showed about their operands.
 */
final class Diamonds {
  private static final int MOST_OPS_A_SIDE = 2;
  private static final int MOST_SELECTIONS = 2;
  private static final double NEW_EXTREME = 0.05;

  private final Builder builder;
  private final double leastProbability;

  Diamonds(Builder builder, double leastProbability) {
    this.builder = builder;
    this.leastProbability = leastProbability;
  }

  /** Replaces the branch with a jump and says true, or changes no code. */
  boolean flatten(Instruction branch) {
    Edge ifTrue = pastCheapSide(branch.edge(0));
    Edge ifFalse = pastCheapSide(branch.edge(1));
    if (ifTrue.target() != ifFalse.target()) {
      return false;
    }
    expectFewExtremes(branch, ifTrue, ifFalse);
    if (!isWorthwhile(branch, ifTrue, ifFalse)) {
      return false;
    }
    Block trueSide = ifTrue.source();
    Block falseSide = ifFalse.source();
    hoist(trueSide, branch);
    hoist(falseSide, branch);
    builder.before(branch);
    Value[] arguments = ifTrue.arguments();
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = builder.op(Op.SELECT, branch.operand(0), arguments[i], ifFalse.argument(i));
    }
    Jumps.reopen(branch.block(), builder).jump(ifTrue.target(), arguments);
    Jumps.dropIfUnused(trueSide);
    Jumps.dropIfUnused(falseSide);
    return true;
  }

  /** The jump out of the edge's target if that is a cheap side; otherwise the edge itself. */
  private static Edge pastCheapSide(Edge edge) {
    Block side = edge.target();
    Instruction end = side.terminator();
    if (side.predecessorCount() != 1 || side.parameterCount() != 0 || end.op() != Op.JUMP) {
      return edge;
    }
    int ops = 0;
    for (Instruction at = side.first(); at != null && at != end; at = at.next()) {
      if (at.op() != Op.REFINE && (!isCheap(at) || ++ops > MOST_OPS_A_SIDE)) {
        return edge;
      }
    }
    return end.edge(0);
  }

  private static boolean isCheap(Instruction at) {
    return switch (at.op()) {
      case ADD, SUB, NEG, MUL, AND, OR, XOR, SHL, SHR, USHR, SEXT8, SEXT16, SEXT, ZEXT, TRUNC ->
          true;
      case FIELD_GET -> at.effect() == Effect.READS && at.operandCount() == 1 && isSafeAbove(at);
      default -> false;
    };
  }

  /**
   * Where no profile says otherwise, takes {@code if (a[i] > a[best]) best = i} to be rare, as new
   * extremes are. A selection would also have each iteration's load wait for the one before.
   */
  private static void expectFewExtremes(Instruction branch, Edge ifTrue, Edge ifFalse) {
    if (branch.edge(0).probability() != branch.edge(1).probability()
        || !(branch.operand(0) instanceof Instruction test && test.op() == Op.CMP)) {
      return;
    }
    for (int i = 0; i < ifTrue.argumentCount(); i++) {
      Value first = ifTrue.argument(i).unrefined();
      Value second = ifFalse.argument(i).unrefined();
      if (first instanceof Parameter one
          && second instanceof Parameter other
          && one != other
          && one.block() == other.block()
          && readsAt(test, one)
          && readsAt(test, other)
          && isAdvanced(one) != isAdvanced(other)) {
        branch.edge(isAdvanced(one) ? 0 : 1).setProbability(NEW_EXTREME);
        branch.edge(isAdvanced(one) ? 1 : 0).setProbability(1 - NEW_EXTREME);
      }
    }
  }

  private static boolean readsAt(Instruction test, Value index) {
    for (int i = 0; i < test.operandCount(); i++) {
      if (test.operand(i) instanceof Instruction read
          && (read.op() == Op.ARRAY_GET || read.op() == Op.FLAT_GET)
          && read.operand(1).unrefined() == index) {
        return true;
      }
    }
    return false;
  }

  /** Whether an edge gives the parameter its own value plus something, as to a loop's counter. */
  private static boolean isAdvanced(Parameter parameter) {
    Block block = parameter.block();
    for (int p = 0; p < block.predecessorCount(); p++) {
      if (block.predecessor(p).argument(parameter.index()).unrefined() instanceof Instruction next
          && next.op() == Op.ADD
          && next.operand(0).unrefined() == parameter) {
        return true;
      }
    }
    return false;
  }

  private boolean isWorthwhile(Instruction branch, Edge ifTrue, Edge ifFalse) {
    int selections = 0;
    for (int i = 0; i < ifTrue.argumentCount(); i++) {
      Kind kind = ifTrue.argument(i).kind();
      if (ifTrue.argument(i) != ifFalse.argument(i)) {
        if (kind == Kind.I1
            || kind.isFloat()
            || isNew(ifTrue.argument(i))
            || isNew(ifFalse.argument(i))) {
          return false;
        }
        selections++;
      }
    }
    double rarer = Math.min(branch.edge(0).probability(), branch.edge(1).probability());
    return selections == 0
        || (selections <= MOST_SELECTIONS
            && rarer >= leastProbability
            && branch.operand(0).is(Op.CMP));
  }

  /** A new object may yet turn out not to be needed on its side. */
  private static boolean isNew(Value value) {
    return value.unrefined().is(Op.NEW);
  }

  /** What makes a read safe is the type of its object, which its side must not have narrowed. */
  private static boolean isSafeAbove(Instruction read) {
    Value object = read.operand(0);
    JavaClass known = object.type().bound();
    return object.type().isNonNull()
        && known != null
        && known.isSubtypeOf(read.attribute(JavaField.class).holder())
        && !(object instanceof Instruction narrowed && narrowed.block() == read.block());
  }

  private Value readAgain(Instruction read) {
    JavaField field = read.attribute(JavaField.class);
    Type type = Type.declared(field.storage(), field.type());
    return builder.emit(Op.FIELD_GET, type, field, null, read.operands());
  }

  private void hoist(Block side, Instruction branch) {
    if (side == branch.block()) {
      return;
    }
    builder.before(branch);
    for (Instruction at = side.first(); at != null && at != side.last(); at = at.next()) {
      at.replaceWith(
          switch (at.op()) {
            case REFINE -> at.operand(0);
            case FIELD_GET -> readAgain(at);
            default -> builder.op(at.op(), at.operands());
          });
    }
  }
}
