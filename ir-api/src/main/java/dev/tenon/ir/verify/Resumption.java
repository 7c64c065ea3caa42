package dev.tenon.ir.verify;

import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Effect;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.text.IrPrinter;
import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** The rules that let the interpreter take over: polls, and states that repeat nothing. */
final class Resumption {
  private Resumption() {}

  /**
   * Takes away blocks that poll or have no predecessor left. What remains has a cycle. A checkpoint
   * excuses only the back edges of the loop that it heads.
   */
  static void checkPolls(Function function, Order order) {
    int[] waiting = new int[function.blockCount()];
    boolean[] bounded = new boolean[function.blockCount()];
    ArrayDeque<Block> ready = new ArrayDeque<>();
    for (Block block : function.blocks()) {
      bounded[block.id()] = has(block, Op.CHECKPOINT);
      int predecessors = has(block, Op.POLL) ? 0 : block.predecessorCount();
      for (int i = 0; i < predecessors; i++) {
        waiting[block.id()] += isExcused(block.predecessor(i), bounded, order) ? 0 : 1;
      }
      if (waiting[block.id()] == 0) {
        ready.push(block);
      }
    }
    while (!ready.isEmpty()) {
      Block block = ready.pop();
      for (int i = 0; i < block.successorCount(); i++) {
        Edge edge = block.successor(i);
        if (!isExcused(edge, bounded, order) && --waiting[edge.target().id()] == 0) {
          ready.push(edge.target());
        }
      }
    }
    for (Block block : function.blocks()) {
      if (waiting[block.id()] > 0) {
        throw new InvalidIrException(block, "a cycle with no poll leads here");
      }
    }
  }

  private static boolean isExcused(Edge edge, boolean[] bounded, Order order) {
    return bounded[edge.target().id()] && order.dominates(edge.target(), edge.source());
  }

  private static boolean has(Block block, Op op) {
    for (Instruction at = block.first(); at != null; at = at.next()) {
      if (at.op() == op) {
        return true;
      }
    }
    return false;
  }

  /**
   * Finds a state before a bytecode that is used, and used again after an effect.
   *
   * <p>If one use dominates another, an effect lies on a forward path between them exactly when the
   * last effect that reaches the second, in reverse post-order, does not come before the first.
   */
  static void checkStates(Function function, Order order) {
    IdentityHashMap<FrameState, Instruction> firstUsers = new IdentityHashMap<>();
    Effects[] leaving = new Effects[function.blockCount()];
    for (Block block : function.blocks()) {
      Effects effects = new Effects(order);
      for (int i = 0; i < block.predecessorCount(); i++) {
        effects.merge(leaving[block.predecessor(i).source().id()]);
      }
      for (Instruction at = block.first(); at != null; at = at.next()) {
        FrameState state = at.state();
        if (state != null && state.mode() == FrameState.Mode.BEFORE) {
          Instruction first = firstUsers.get(state);
          // A lock has the state that follows it, so it starts that state's life anew.
          if (first != null && at.op() != Op.LOCK && order.dominates(first.block(), block)) {
            effects.checkNoneSince(first, at);
          } else if (!isCommitted(at)) {
            firstUsers.put(state, at);
          }
        }
        effects.add(at);
      }
      leaving[block.id()] = effects;
    }
  }

  /** Such a guard's state belongs to another path, and says nothing of the one that goes on. */
  private static boolean isCommitted(Instruction at) {
    return at.op() == Op.GUARD && at.attribute(Trap.class).committed();
  }

  /** The last effects on the forward paths to some point. */
  private static final class Effects {
    private final Order order;
    private @Nullable Instruction write;

    /** Kept apart, since an array copy that gave up may be done again by the method itself. */
    private @Nullable Instruction copy;

    Effects(Order order) {
      this.order = order;
    }

    /** Takes in a predecessor's, which are null on a backward edge. */
    void merge(@Nullable Effects other) {
      if (other != null) {
        write = later(write, other.write);
        copy = later(copy, other.copy);
      }
    }

    void add(Instruction at) {
      switch (at.op()) {
        case ARRAY_COPY -> copy = at;
        case FIELD_GET, UNSAFE_GET, FENCE, SPIN_WAIT -> {
          // These order memory, but nobody can tell if they happen twice.
        }
        default -> write = at.effect() == Effect.WRITES && !describes(at) ? at : write;
      }
    }

    private static boolean describes(Instruction at) {
      return at.attribute() instanceof Access access && access.alias().equals(Access.DESCRIBED);
    }

    void checkNoneSince(Instruction first, Instruction user) {
      boolean retries = user.op() == Op.INVOKE || user.op() == Op.DEOPTIMIZE;
      Instruction effect = retries ? write : later(write, copy);
      int since = order.of(first) + (first.op() == Op.LOCK ? 1 : 0);
      if (effect != null && order.of(effect) >= since) {
        String line = IrPrinter.line(user.block().function(), effect);
        throw new InvalidIrException(user, "its state would repeat the effect of `" + line + "`");
      }
    }

    private @Nullable Instruction later(@Nullable Instruction one, @Nullable Instruction other) {
      return one == null || (other != null && order.of(other) > order.of(one)) ? other : one;
    }
  }
}
