package dev.tenon.phase.canonicalizer;

import dev.tenon.analysis.DeadCode;
import dev.tenon.analysis.internal.Implications;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.ir.fold.Outcomes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Leads edges past blocks that only jump on, or only branch on what the edge brings.
 *
 * <pre>jump test(1) ... test(p): branch p != 0, yes, no   =>   jump yes</pre>
 *
 * An edge that brings a truth value gets the branch for itself. No other block may use the values
 * of a block that is passed, so the SSA form needs no repair. Such a block has no poll.
 */
final class Threading {
  private final Builder builder;
  private final DeadCode liveness;

  Threading(Builder builder, DeadCode liveness) {
    this.builder = builder;
    this.liveness = liveness;
  }

  /** Whether some block has nothing but a jump that could be passed, as none has after a run. */
  static boolean hasEmptyBlock(Function function) {
    for (Block block : function.blocks()) {
      if (block.terminator() == block.first()
          && block.terminator().op() == Op.JUMP
          && block.parameterCount() == 0
          && !movableEdgesInto(block).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /** Says whether any edge was led past a branch or a guard. */
  boolean run() {
    List<Block> blocks = builder.function().blocks();
    for (int i = blocks.size() - 1; i > 0; i--) {
      Block block = blocks.get(i);
      if (block.terminator() == block.first()
          && block.terminator().op() == Op.JUMP
          && keepsParametersToItself(block)) {
        for (Edge edge : movableEdgesInto(block)) {
          bypass(edge, block.successor(0));
        }
        Jumps.dropIfUnused(block);
      }
    }
    boolean changed = false;
    List<Block> merges = new ArrayList<>();
    boolean[] passed = new boolean[builder.function().blockCount()];
    for (Block block : blocks) {
      if (Jumps.isInUse(block) && block.parameterCount() > 0 && isEnteredOnlyFrom(passed, block)) {
        if (onlyTests(block)) {
          Odds.handUp(block, Threading::decidedEdge);
          for (Edge edge : movableEdgesInto(block)) {
            changed |= thread(edge, block.terminator());
          }
          Jumps.dropIfUnused(block);
        } else {
          merges.add(block);
        }
      }
      passed[block.id()] = true;
    }
    // This comes last, as it uses values in new places.
    for (Block block : merges) {
      changed |= Jumps.isInUse(block) && GuardSplitting.split(block, builder);
    }
    return changed;
  }

  /** Passing a loop's header would give the loop a second entry. */
  private static boolean isEnteredOnlyFrom(boolean[] earlier, Block block) {
    for (int p = 0; p < block.predecessorCount(); p++) {
      if (!earlier[block.predecessor(p).source().id()]) {
        return false;
      }
    }
    return true;
  }

  static List<Edge> movableEdgesInto(Block block) {
    List<Edge> edges = new ArrayList<>(block.predecessorCount());
    for (int p = 0; p < block.predecessorCount(); p++) {
      if (block.predecessor(p).source().terminator().op() != Op.CATCH) {
        edges.add(block.predecessor(p));
      }
    }
    return edges;
  }

  private boolean keepsParametersToItself(Block block) {
    for (int i = 0; i < block.parameterCount(); i++) {
      if (!liveness.isLocal(block.parameter(i))) {
        return false;
      }
    }
    return true;
  }

  /** Whether the block is a branch or table, with at most a comparison for it alone. */
  private boolean onlyTests(Block block) {
    Instruction end = block.terminator();
    if (end.op() != Op.BRANCH && end.op() != Op.TABLE) {
      return false;
    }
    Instruction test = end.previous();
    if (test != null
        && (test != block.first()
            || test != end.operand(0)
            || test.op() != Op.CMP
            || !liveness.isLocal(test)
            || isArgument(test, end.edge(0))
            || isArgument(test, end.edge(1)))) {
      return false;
    }
    return keepsParametersToItself(block);
  }

  private static boolean isArgument(Value value, Edge edge) {
    return Arrays.asList(edge.arguments()).contains(value);
  }

  /** The way out of its target, which only tests, that an edge is sure to take; if any. */
  private static @Nullable Edge decidedEdge(Edge edge) {
    Instruction branch = edge.target().terminator();
    Instruction compare = branch.previous();
    Value tested = compare == null ? branch.operand(0) : compare.operand(0);
    Type answer = typeOn(edge, tested);
    if (compare != null) {
      int possible = Outcomes.possible(answer, typeOn(edge, compare.operand(1)));
      answer = Outcomes.decide(compare.attribute(Condition.class), tested.kind(), possible);
    }
    return Jumps.onlyEdge(branch, answer);
  }

  private boolean thread(Edge edge, Instruction branch) {
    Edge only = decidedEdge(edge);
    if (only != null) {
      bypass(edge, only);
      return true;
    }
    Instruction compare = branch.previous();
    Value tested = compare == null ? branch.operand(0) : compare.operand(0);
    Value brought = valueOn(edge, tested);
    if (brought == tested
        || edge.source().terminator().op() != Op.JUMP
        || (brought.kind() != Kind.I1 && !brought.is(Op.FROM_BOOL))
        || branch.op() != Op.BRANCH) {
      return false;
    }
    Edge ifTrue = continued(edge, branch.edge(0));
    Edge ifFalse = continued(edge, branch.edge(1));
    Jumps.reopen(edge.source(), builder);
    Value condition =
        compare == null
            ? brought
            : builder.compare(
                compare.attribute(Condition.class), brought, valueOn(edge, compare.operand(1)));
    builder.branch(condition, ifTrue, ifFalse);
    return true;
  }

  private static void bypass(Edge edge, Edge onward) {
    edge.retarget(onward.target(), argumentsOn(edge, onward));
  }

  private static Edge continued(Edge edge, Edge onward) {
    return new Edge(onward.target(), onward.probability(), argumentsOn(edge, onward));
  }

  private static Value[] argumentsOn(Edge edge, Edge onward) {
    Value[] arguments = onward.arguments();
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = valueOn(edge, arguments[i]);
    }
    return arguments;
  }

  /** What a value is when the edge's target has been entered by that edge. */
  private static Value valueOn(Edge edge, Value value) {
    return value instanceof Parameter parameter && parameter.block() == edge.target()
        ? edge.argument(parameter.index())
        : value;
  }

  private static Type typeOn(Edge edge, Value value) {
    return value instanceof Parameter parameter && parameter.block() == edge.target()
        ? Implications.along(edge, parameter.index(), edge.argument(parameter.index()).type())
        : value.type();
  }
}
