package dev.tenon.phase.canonicalizer;

import dev.tenon.analysis.internal.Implications;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Dominators;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.ir.fold.Inference;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One walk down the dominator tree that folds and numbers each instruction, with the help of the
 * {@link Facts} that hold where it stands, and cuts off the paths that cannot be taken.
 */
final class Simplifier {
  private final Builder builder;
  private final Dominators dominators;
  private final Facts facts;
  private final Numbering numbering;
  private final boolean[] visited;

  /** By parameter id: the union of the arguments seen so far. */
  private final @Nullable Type[] arriving;

  Simplifier(Builder builder) {
    Function function = builder.function();
    this.builder = builder;
    dominators = function.dominators();
    facts = new Facts(builder, dominators);
    numbering = new Numbering(function, dominators);
    visited = new boolean[function.blockCount()];
    arriving = new Type[function.valueCount()];
  }

  void run() {
    for (Block block : dominators.preOrder()) {
      if (isCutOff(block)) {
        // Without its edges, its successors can count their predecessors.
        block.terminator().remove();
        continue;
      }
      enter(block);
      for (Instruction at = block.first(); at != null; ) {
        at = visit(at);
      }
      visited[block.id()] = true;
      leave(block);
    }
  }

  private boolean isCutOff(Block block) {
    Block parent = dominators.parent(block);
    if (parent == null || !visited[parent.id()]) {
      return parent != null;
    }
    for (int p = 0; p < block.predecessorCount(); p++) {
      if (!dominators.dominates(block, block.predecessor(p).source())) {
        return false;
      }
    }
    return true;
  }

  private void enter(Block block) {
    facts.enter(block);
    for (int p = 0; p < block.predecessorCount(); p++) {
      if (!visited[block.predecessor(p).source().id()]) {
        return;
      }
    }
    for (int i = 0; i < block.parameterCount(); i++) {
      Parameter parameter = block.parameter(i);
      Type type = arriving[parameter.id()];
      if (type != null) {
        parameter.setType(type.intersection(parameter.type()));
      }
    }
    Parameters.removeRedundant(block, builder);
    if (block.predecessorCount() == 1) {
      Edge edge = block.predecessor(0);
      Instruction branch = edge.source().terminator();
      if (branch.op() == Op.BRANCH) {
        facts.assume(branch.operand(0), branch.edge(0) == edge, null);
      }
    }
  }

  private void leave(Block block) {
    for (int s = 0; s < block.successorCount(); s++) {
      Edge edge = block.successor(s);
      for (int i = 0; i < edge.argumentCount(); i++) {
        int id = edge.target().parameter(i).id();
        Type type = Implications.along(edge, i, facts.typeOf(edge.argument(i)));
        Type others = arriving[id];
        arriving[id] = others == null ? type : others.union(type);
      }
    }
  }

  /** Simplifies an instruction, and gives the one to visit next. */
  private @Nullable Instruction visit(Instruction at) {
    switch (at.op()) {
      case BRANCH, TABLE -> {
        decideBranch(at);
        return null;
      }
      case JUMP, CATCH -> {
        return null;
      }
      case GUARD -> {
        at.setOperand(0, decided(at.operand(0)));
        if (at.operand(0).is(0)) {
          alwaysDeoptimize(at);
          return null;
        }
      }
      case SELECT -> at.setOperand(0, decided(at.operand(0)));
      case REFINE -> {
        Value earlier = facts.absorb(at);
        if (earlier != null) {
          return replace(at, earlier);
        }
      }
      default -> {}
    }
    Block block = at.block();
    Instruction previous = at.previous();
    Value simpler = builder.before(at).simplify(at);
    if (simpler == null && refineOperands(at)) {
      previous = at.previous();
      simpler = builder.before(at).simplify(at);
    }
    if (simpler == null) {
      previous = at.previous();
      simpler = known(at);
    }
    if (simpler == null) {
      learnFrom(at);
      return at.next();
    }
    replace(at, simpler);
    // What was built in its place is visited too.
    return previous == null ? block.first() : previous.next();
  }

  private Value decided(Value condition) {
    Type answer = facts.decide(condition);
    return Inference.isSingle(answer) ? builder.bool(answer.min() == 1) : condition;
  }

  /** Hands what the facts say to the operands of the ops that can profit. */
  private boolean refineOperands(Instruction at) {
    boolean profits =
        switch (at.op()) {
          case ADD, SUB, MUL, DIV, REM, NEG, ABS, MIN, MAX, AND, SHR, SEXT, TRUNC -> true;
          case INSTANCE_OF, HAS_CLASS, CAN_STORE, IS_INSTANCE, CLASS_OF, NEW_ARRAY -> true;
          case COMPRESS, DECOMPRESS -> true;
          default -> false;
        };
    int stored = at.op() == Op.FIELD_SET || at.op() == Op.ARRAY_SET ? at.operandCount() - 1 : -1;
    if (!profits && stored < 0) {
      return false;
    }
    boolean changed = false;
    for (int i = 0; i < at.operandCount(); i++) {
      Value operand = at.operand(i);
      if (profits || (i == stored && operand.kind() == Kind.REF)) {
        Value refined = facts.refined(operand);
        at.setOperand(i, refined);
        changed |= refined != operand;
      }
    }
    return changed;
  }

  /** The result, if the facts or an earlier instruction have it. */
  private @Nullable Value known(Instruction at) {
    if (at.op() == Op.CMP && decided(at) instanceof Constant answer) {
      return answer;
    }
    Value earlier = numbering.findOrAdd(at);
    if (earlier == null) {
      return null;
    }
    if (at.kind() == Kind.I1) {
      return decided(earlier);
    }
    return earlier.type().isWithin(at.type())
        ? earlier
        : builder.before(at).refine(earlier, at.type());
  }

  private void learnFrom(Instruction at) {
    if (at.op() == Op.GUARD) {
      facts.assume(at.operand(0), true, at);
    }
    if (at.refined() != null) {
      facts.add(at);
    }
  }

  private @Nullable Instruction replace(Instruction at, Value result) {
    Instruction next = at.next();
    if (next != null && next.op() == Op.CATCH) {
      Jumps.takeOnly(next.edge(0), builder);
      next = at.next();
    }
    if (at.kind() != Kind.VOID) {
      at.replaceWith(result);
    }
    at.remove();
    return next;
  }

  private void decideBranch(Instruction branch) {
    Value operand = branch.operand(0);
    boolean table = branch.op() == Op.TABLE;
    Edge only = Jumps.onlyEdge(branch, table ? facts.typeOf(operand) : facts.decide(operand));
    if (only != null) {
      Jumps.takeOnly(only, builder);
    } else if (!table
        && operand instanceof Instruction negation
        && negation.op() == Op.XOR
        && negation.operand(1).is(1)) {
      Edge ifTrue = Jumps.copy(branch.edge(1));
      Edge ifFalse = Jumps.copy(branch.edge(0));
      Jumps.reopen(branch.block(), builder).branch(negation.operand(0), ifTrue, ifFalse);
    }
  }

  private void alwaysDeoptimize(Instruction guard) {
    Block block = guard.block();
    for (Instruction at = guard; at != block.terminator(); ) {
      at.remove();
      at = Objects.requireNonNull(at.next());
    }
    Jumps.reopen(block, builder).deoptimize(guard.attribute(Trap.class), guard.requiredState());
  }
}
