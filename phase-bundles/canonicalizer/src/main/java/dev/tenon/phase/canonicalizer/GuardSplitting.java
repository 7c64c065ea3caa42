package dev.tenon.phase.canonicalizer;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Edge;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Value;
import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Moves a guard on a merged truth value to the edges that bring it, where it is mostly decided.
 *
 * <pre>jump meet(0) ... jump meet(b) ... meet(p): guard p   =>   deoptimize ... guard b; meet:
 * </pre>
 *
 * Inlined boolean methods and lowered type tests leave this shape. Only a few pure ops may stand
 * before the guard, and each edge gets a copy of them. The guard itself stays, as one that cannot
 * fail, for the next round to turn into a refinement.
 */
final class GuardSplitting {
  private static final int MOST_OPS = 4;
  private static final int MOST_EDGES = 8;

  private final Builder builder;
  private final Instruction guard;
  private final Block block;

  /** The block's parameters and ops, with what stands for each on the current edge. */
  private final IdentityHashMap<Value, Value> copies = new IdentityHashMap<>();

  private GuardSplitting(Builder builder, Instruction guard) {
    this.builder = builder;
    this.guard = guard;
    block = guard.block();
  }

  /** Says whether the block, which must be no loop's header, began with such a guard. */
  static boolean split(Block block, Builder builder) {
    int edges = block.predecessorCount();
    Instruction at =
        block.parameterCount() == 0 || edges < 2 || edges > MOST_EDGES ? null : block.first();
    for (int ops = 0; at != null && ops < MOST_OPS && isCopied(at); ops++) {
      at = at.next();
    }
    if (at == null || at.op() != Op.GUARD || !dependsOnFlag(at.operand(0), block)) {
      return false;
    }
    new GuardSplitting(builder, at).run();
    return true;
  }

  private static boolean isCopied(Instruction instruction) {
    return switch (instruction.op()) {
      case CMP, AND, OR, XOR, FROM_BOOL, REFINE -> true;
      default -> false;
    };
  }

  /** The recursion is as deep as the few ops before the guard. */
  private static boolean dependsOnFlag(Value value, Block block) {
    if (value instanceof Instruction instruction && instruction.block() == block) {
      return dependsOnFlag(instruction.operand(0), block)
          || (instruction.operandCount() == 2 && dependsOnFlag(instruction.operand(1), block));
    }
    return value instanceof Parameter parameter
        && parameter.block() == block
        && parameter.kind().isInteger()
        && parameter.type().min() >= 0
        && parameter.type().max() <= 1;
  }

  private void run() {
    Edge[] edges = new Edge[block.predecessorCount()];
    for (int p = 0; p < edges.length; p++) {
      edges[p] = block.predecessor(p);
    }
    for (Edge edge : edges) {
      Block path = edge.source().terminator().op() == Op.JUMP ? edge.source() : edge.split();
      guardOn(path.successor(0));
    }
    guard.setOperand(0, builder.bool(true));
  }

  private void guardOn(Edge edge) {
    builder.before(edge.source().terminator());
    for (int i = 0; i < block.parameterCount(); i++) {
      copies.put(block.parameter(i), edge.argument(i));
    }
    for (Instruction at = block.first(); at != null && at != guard; at = at.next()) {
      Value[] operands = at.operands();
      for (int i = 0; i < operands.length; i++) {
        operands[i] = copy(operands[i]);
      }
      copies.put(
          at,
          at.op() == Op.REFINE ? operands[0] : builder.opWith(at.op(), at.attribute(), operands));
    }
    builder.guard(copy(guard.operand(0)), guard.attribute(Trap.class), copy(guard.requiredState()));
  }

  private Value copy(Value value) {
    return copies.getOrDefault(value, value);
  }

  /** Frames that use none of the block's values, and whose callers do not, stay shared. */
  private FrameState copy(FrameState innermost) {
    ArrayDeque<FrameState> frames = new ArrayDeque<>();
    for (FrameState frame = innermost; frame != null; frame = frame.caller()) {
      frames.push(frame);
    }
    FrameState caller = null;
    for (FrameState frame : frames) {
      @Nullable Value[] slots = new Value[frame.slotCount()];
      boolean same = frame.caller() == caller;
      for (int i = 0; i < slots.length; i++) {
        Value value = frame.slot(i);
        slots[i] = value == null ? null : copy(value);
        same &= slots[i] == value;
      }
      caller = same ? frame : frame.with(slots, caller);
    }
    return Objects.requireNonNull(caller);
  }
}
