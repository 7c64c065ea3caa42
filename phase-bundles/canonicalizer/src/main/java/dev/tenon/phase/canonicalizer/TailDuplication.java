package dev.tenon.phase.canonicalizer;

import dev.tenon.analysis.internal.Implications;
import dev.tenon.analysis.internal.StateMapping;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Dominators;
import dev.tenon.ir.Edge;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.ir.fold.Inference;
import dev.tenon.ir.fold.Outcomes;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives an edge its own copy of a short merge, if what the edge brings decides the merge's branch.
 *
 * <pre>jump meet(new Ok) ... meet(r): branch r instanceof Ok, yes, no   =>   jump yes(new Ok)</pre>
 *
 * An inlined method that returns null or one of several classes leaves this shape. Besides the
 * test, the merge of the objects goes, which would have had them allocated. Unlike {@link
 * Threading}, this takes merges whose values are used further on.
 */
final class TailDuplication {
  /** The most edges into a merge that is copied. */
  private static final int MOST_EDGES = 8;

  private final Builder builder;
  private final int mostOps;

  TailDuplication(Builder builder, int mostOps) {
    this.builder = builder;
    this.mostOps = mostOps;
  }

  /** Says whether anything was copied. */
  boolean run() {
    if (mostOps == 0) {
      return false;
    }
    List<Block> merges = new ArrayList<>(0);
    for (Block block : builder.function().blocks()) {
      if (isDecidedOnAnEdge(block)
          && isShort(block)
          && isClearOfHeaders(block, builder.function().dominators())) {
        merges.add(block);
      }
    }
    if (merges.isEmpty()) {
      return false;
    }
    Enclosure.enclose(merges, builder.function().dominators());
    for (Block merge : merges) {
      Odds.handUp(merge, TailDuplication::decidedEdge);
      // Copies of earlier merges may have brought more edges, and better ones.
      boolean few = merge.predecessorCount() <= 2 * MOST_EDGES;
      for (Edge edge : few ? Threading.movableEdgesInto(merge) : List.<Edge>of()) {
        Edge onward = decidedEdge(edge);
        if (onward != null) {
          copy(edge, onward);
        }
      }
      Jumps.dropIfUnused(merge);
    }
    return true;
  }

  private static boolean isDecidedOnAnEdge(Block block) {
    int edges = block.predecessorCount();
    Op end = block.terminator().op();
    if (block.parameterCount() == 0
        || edges < 2
        || edges > MOST_EDGES
        || (end != Op.BRANCH && end != Op.TABLE)) {
      return false;
    }
    for (int p = 0; p < edges; p++) {
      if (decidedEdge(block.predecessor(p)) != null) {
        return true;
      }
    }
    return false;
  }

  private boolean isShort(Block block) {
    int ops = 0;
    for (Instruction at = block.first(); at != null && at != block.last(); at = at.next()) {
      if (!isCopied(at) || (at.op() != Op.REFINE && ++ops > mostOps)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isCopied(Instruction at) {
    return switch (at.op()) {
      case GUARD, FIELD_SET, NEW, FENCE -> true;
      // A loop's counter is known by the one addition that advances it.
      case ADD, SUB ->
          !(at.operand(0).unrefined() instanceof Parameter counter)
              || counter.block() == at.block();
      default ->
          switch (at.effect()) {
            case NONE, PINNED, READS -> !at.kind().isVector();
            default -> false;
          };
    };
  }

  /** A copy would give a loop a second entry, or make what is invariant in it look variable. */
  private static boolean isClearOfHeaders(Block merge, Dominators dominators) {
    for (Block child : dominators.children(merge)) {
      if (isHeader(child, dominators)) {
        return false;
      }
    }
    return !isHeader(merge, dominators);
  }

  private static boolean isHeader(Block block, Dominators dominators) {
    for (int p = 0; p < block.predecessorCount(); p++) {
      if (dominators.dominates(block, block.predecessor(p).source())) {
        return true;
      }
    }
    return false;
  }

  /** The way out of its target that an edge is sure to take, if any. */
  private static @Nullable Edge decidedEdge(Edge edge) {
    Instruction end = edge.target().terminator();
    return edge.source().terminator().op() == Op.CATCH
        ? null
        : Jumps.onlyEdge(end, answerOn(edge, end.operand(0)));
  }

  private static Type answerOn(Edge edge, Value condition) {
    if (!(condition instanceof Instruction test) || test.block() != edge.target()) {
      return typeOn(edge, condition);
    }
    return switch (test.op()) {
      case CMP ->
          Outcomes.decide(
              test.attribute(Condition.class),
              test.operand(0).kind(),
              Outcomes.possible(typeOn(edge, test.operand(0)), typeOn(edge, test.operand(1))));
      case INSTANCE_OF, HAS_CLASS -> classTestOf(test, typeOn(edge, test.operand(0)));
      default -> typeOn(edge, test);
    };
  }

  private static Type classTestOf(Instruction test, Type object) {
    JavaClass known = object.bound();
    JavaClass tested = test.attribute(JavaClass.class);
    if (object.isNull()) {
      return Inference.truth(false);
    }
    if (known == null || !object.exact() || !object.isNonNull()) {
      return Type.I1;
    }
    return Inference.truth(
        test.op() == Op.HAS_CLASS ? known.equals(tested) : known.isSubtypeOf(tested));
  }

  /** What the edge brings for a value. A guard on the way can only narrow that further. */
  private static Type typeOn(Edge edge, Value value) {
    if (value.unrefined() instanceof Instruction read
        && read.op() == Op.FIELD_GET
        && read.operandCount() == 1
        && read.operand(0).unrefined() instanceof Parameter holder
        && holder.block() == edge.target()
        && edge.argument(holder.index()) instanceof Constant constant
        && constant.object() != null) {
      Object held = read.attribute(JavaField.class).constantValue(constant.object());
      return held == null ? value.type() : holder.block().function().literal(held).type();
    }
    return value.unrefined() instanceof Parameter parameter && parameter.block() == edge.target()
        ? Implications.along(edge, parameter.index(), edge.argument(parameter.index()).type())
        : value.type();
  }

  private void copy(Edge edge, Edge onward) {
    Block merge = edge.target();
    Value[] arguments = edge.arguments();
    Type[] brought = new Type[arguments.length];
    Arrays.setAll(brought, i -> typeOn(edge, merge.parameter(i)));
    Block path = edge.split();
    builder.before(path.terminator());
    IdentityHashMap<Value, Value> copies = new IdentityHashMap<>(8);
    for (int i = 0; i < merge.parameterCount(); i++) {
      Value argument = arguments[i];
      Type type = brought[i].intersection(merge.parameter(i).type());
      boolean known = argument instanceof Constant || argument.type().isWithin(type);
      copies.put(merge.parameter(i), known ? argument : builder.refine(argument, type));
    }
    StateMapping states = new StateMapping(value -> copies.getOrDefault(value, value));
    for (Instruction at = merge.first(); at != null && at != merge.last(); at = at.next()) {
      FrameState state = at.state();
      builder.locateLike(at);
      copies.put(
          at,
          builder.emit(
              at.op(),
              at.type(),
              at.attribute(),
              state == null ? null : states.copy(state),
              mapped(at.operands(), copies)));
    }
    path.successor(0).retarget(onward.target(), mapped(onward.arguments(), copies));
  }

  private static Value[] mapped(Value[] values, IdentityHashMap<Value, Value> copies) {
    for (int i = 0; i < values.length; i++) {
      values[i] = copies.getOrDefault(values[i], values[i]);
    }
    return values;
  }
}
