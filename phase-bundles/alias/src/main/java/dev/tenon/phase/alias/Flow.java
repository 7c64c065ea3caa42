package dev.tenon.phase.alias;

import dev.tenon.analysis.Frequencies;
import dev.tenon.analysis.Loop;
import dev.tenon.analysis.Loops;
import dev.tenon.analysis.internal.Aliases;
import dev.tenon.analysis.internal.LoopWrites;
import dev.tenon.ir.Block;
import dev.tenon.ir.Dominators;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the phase asks about the control flow, which stays as it is until the phase's last step. */
final class Flow {
  private final Function function;
  private final Aliases aliases;
  private final Dominators dominators;
  private final Loops loops;

  /** The ids of the blocks that a cycle leads back to, be it a natural loop or not. */
  private final BitSet reentered = new BitSet();

  private @Nullable Frequencies frequencies;
  private @Nullable LoopWrites writes;

  Flow(Function function, Aliases aliases) {
    this.function = function;
    this.aliases = aliases;
    dominators = function.dominators();
    loops = new Loops(function);
    List<Block> blocks = function.hasCycle() ? function.blocks() : List.of();
    BitSet passed = new BitSet(function.blockCount());
    for (Block block : blocks) {
      passed.set(block.id());
      for (int s = 0; s < block.successorCount(); s++) {
        int target = block.successor(s).target().id();
        if (passed.get(target)) {
          reentered.set(target);
        }
      }
    }
  }

  /** Every cycle has such a block. */
  boolean isReentered(Block block) {
    return reentered.get(block.id());
  }

  /** Whether the block is in a loop, and the address has a meaning in the iteration before. */
  boolean mayComeRoundTo(Block block, Address address) {
    Loop loop = loops.of(block);
    return loop != null
        && !isComputedIn(loop, address.base())
        && !isComputedIn(loop, address.index());
  }

  private boolean isComputedIn(Loop loop, @Nullable Value value) {
    return value instanceof Instruction made
        && made.op() != Op.THREAD
        && loops.contains(loop, made.block());
  }

  boolean entersLoop(Edge edge) {
    return loops.isHeader(edge.target()) && !loops.isBackEdge(edge);
  }

  /** Whether the edge ends an iteration of a loop that leaves the address's alias class alone. */
  boolean endsHarmlessIteration(Edge edge, Address address) {
    Loop loop = loops.of(edge.target());
    if (loop == null || !loops.isBackEdge(edge)) {
      return false;
    }
    if (writes == null) {
      writes = new LoopWrites(loops, aliases);
    }
    return !writes.mayChange(loop, address.aliasClass());
  }

  double frequency(Block block) {
    if (frequencies == null) {
      frequencies = new Frequencies(function, loops);
    }
    return frequencies.of(block);
  }

  boolean isDefinedByEndOf(Block block, Value value) {
    Block home = home(value);
    return home == null || dominators.dominates(home, block);
  }

  /** Whether the value is certain to have been there before the instruction ran. */
  boolean isOlder(Value value, Instruction than) {
    Block home = home(value);
    return home == null
        || (home == than.block()
            ? value instanceof Parameter
            : dominators.dominates(home, than.block()));
  }

  /** Null for a constant. */
  private static @Nullable Block home(Value value) {
    if (value instanceof Parameter parameter) {
      return parameter.block();
    }
    return value instanceof Instruction instruction ? instruction.block() : null;
  }
}
