package dev.tenon.phase.loops;

import dev.tenon.analysis.Loop;
import dev.tenon.analysis.LoopWrites;
import dev.tenon.analysis.Loops;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Dominators;
import dev.tenon.ir.Edge;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Position;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A loop with one way in, and the place just before it where code can be built.
 *
 * <p>A guard there has the state of the header's poll as of the first iteration. It is a bet of its
 * own, since it also fails for a loop that would have left early. All such guards of a loop are one
 * bet: when it is lost, they stay where they were.
 */
final class LoopBody {
  private final Loop loop;
  private final Loops loops;
  private final Builder builder;
  private final Edge entry;
  private final FrameState entryState;
  private final Trap bet;
  private final boolean mayBet;
  private final List<Block> spine = new ArrayList<>();
  private final LoopWrites writes;

  private LoopBody(
      Loop loop,
      Loops loops,
      Dominators dominators,
      LoopWrites writes,
      Builder builder,
      Edge entry,
      FrameState state) {
    this.loop = loop;
    this.loops = loops;
    this.builder = builder;
    this.entry = entry;
    this.entryState = state;
    this.bet = new Trap(Trap.Reason.LOOP_ENTRY, state.position());
    this.mayBet = builder.function().compilation().maySpeculate(bet);
    this.writes = writes;
    Block last = loop.backEdges().getFirst().source();
    for (Edge back : loop.backEdges()) {
      last = dominators.common(last, back.source());
    }
    for (Block block : loop.outline()) {
      if (loops.of(block) == loop && dominators.dominates(block, last)) {
        spine.add(block);
      }
    }
  }

  /** Gives a loop with one way in a block that only leads there. Analyses are then out of date. */
  static void makePreheader(Loop loop) {
    Edge entry = onlyEntry(loop);
    if (entry != null && entry.source().terminator().op() != Op.JUMP) {
      entry.split();
    }
  }

  /** Null if the loop has several ways in, or its header does not begin with a poll. */
  static @Nullable LoopBody of(
      Loop loop, Loops loops, Dominators dominators, LoopWrites writes, Builder builder) {
    Edge entry = onlyEntry(loop);
    Instruction poll = loop.header().first();
    while (poll != null && poll.effect().isRemovable()) {
      poll = poll.next();
    }
    if (entry == null || poll == null || poll.op() != Op.POLL) {
      return null;
    }
    FrameState state = onEntry(poll.requiredState(), entry);
    return state == null
        ? null
        : new LoopBody(loop, loops, dominators, writes, builder, entry, state);
  }

  private static @Nullable Edge onlyEntry(Loop loop) {
    Block header = loop.header();
    List<Edge> backEdges = loop.backEdges();
    if (header.predecessorCount() != backEdges.size() + 1) {
      return null;
    }
    int index = 0;
    while (index < backEdges.size() && header.predecessor(index) == backEdges.get(index)) {
      index++;
    }
    return header.predecessor(index);
  }

  /** A state of the header as it is on entry; null if it holds what the header computes. */
  private static @Nullable FrameState onEntry(FrameState state, Edge entry) {
    FrameState caller = state.caller() == null ? null : onEntry(state.caller(), entry);
    if (caller == null && state.caller() != null) {
      return null;
    }
    @Nullable Value[] slots = new Value[state.slotCount()];
    for (int i = 0; i < slots.length; i++) {
      Value value = state.slot(i);
      while (value instanceof Instruction made && made.block() == entry.target()) {
        value = made.refined();
        if (value == null) {
          return null;
        }
      }
      slots[i] =
          value instanceof Parameter parameter && parameter.block() == entry.target()
              ? entry.argument(parameter.index())
              : value;
    }
    return state.with(slots, caller);
  }

  Loop loop() {
    return loop;
  }

  Edge entry() {
    return entry;
  }

  Position position() {
    return entryState.position();
  }

  LoopWrites writes() {
    return writes;
  }

  /** The blocks, outside inner loops, that every whole iteration runs, in their order. */
  List<Block> spine() {
    return spine;
  }

  /** Whether the value is defined outside the loop. */
  boolean isInvariant(Value value) {
    if (value instanceof Instruction instruction) {
      return !loops.contains(loop, instruction.block());
    }
    return !(value instanceof Parameter parameter && loops.contains(loop, parameter.block()));
  }

  /** A builder that stands just before the loop. */
  Builder before() {
    return builder.before(entry.source().terminator());
  }

  /** Whether {@link #guardBefore} may be used. */
  boolean mayGuardBefore() {
    return mayBet;
  }

  /** Builds a guard just before the loop, from its condition and any value that it refines. */
  Value guardBefore(Type type, Value... operands) {
    return before().emit(Op.GUARD, type, bet, entryState, operands);
  }
}
