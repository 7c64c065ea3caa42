package dev.tenon.codegen.allocate;

import dev.tenon.codegen.flow.ControlFlow;
import dev.tenon.codegen.flow.LoopNest;
import dev.tenon.codegen.mir.MachineFunction;

/**
 * Gives every operand a place, inserts the moves that this takes, and writes the reference maps.
 *
 * <p>The allocator walks the blocks once, in reverse post-order, keeping track of what each
 * register holds. A value enters a register when an instruction needs it there, and leaves when
 * something more urgent does, so its life is split wherever that pays. Where paths join, the
 * hottest one dictates the registers and the others adapt. That is why a call in a cold block costs
 * the hot path nothing: it saves and restores what it must on its own.
 *
 * <ol>
 *   <li>{@link EdgeSplitter} makes room for moves on every edge.
 *   <li>{@link Liveness}, {@link UseForecast}, {@link LoopDemands} and {@link Preferences} look
 *       ahead, so that the walk need never go back.
 *   <li>The walk: {@link BlockEntry} picks the registers on entry to a block, and {@link
 *       InstructionAllocator} takes it from there. {@link EdgeMoves} then reconciles the joins.
 *   <li>{@link SpillStores} replaces a value's stores by a single one where that is cheaper, and
 *       {@link SpillSlots} lays out the frame.
 *   <li>{@link Rewriter} and {@link SafepointMaps} write the result into the function, and {@link
 *       SavedRegisters} tells its frame what to save.
 * </ol>
 */
public final class RegisterAllocator {
  private RegisterAllocator() {}

  /**
   * Allocates a function, once.
   *
   * @throws IllegalArgumentException if the function is not in SSA form, or an instruction needs
   *     more registers than there are
   */
  public static void allocate(MachineFunction function) {
    EdgeSplitter.split(function);
    ControlFlow flow = new ControlFlow(function);
    LoopNest loops = new LoopNest(flow);
    Values values = new Values(function);
    Liveness liveness = new Liveness(values, flow, loops);
    UseForecast forecast = new UseForecast(values, flow, loops, liveness);
    Lookahead lookahead = new Lookahead(values, flow, forecast);
    LoopDemands demands = new LoopDemands(values, flow, loops, liveness, lookahead);
    Preferences preferences = new Preferences(values, flow, liveness);
    Decisions decisions = new Decisions(values, flow, liveness);

    BlockEntry entry =
        new BlockEntry(values, flow, loops, liveness, forecast, demands, preferences, decisions);
    RegisterState state = new RegisterState(values);
    RegisterChoice choice =
        new RegisterChoice(values, flow, liveness, lookahead, preferences, state);
    InstructionAllocator instructions =
        new InstructionAllocator(values, lookahead, choice, state, decisions);
    for (int block = 0; block < flow.size(); block++) {
      if (isEmptyEdge(flow, block)) {
        decisions.entries[block] = decisions.exits[flow.predecessors(block)[0]];
        decisions.exits[block] = decisions.entries[block];
        continue;
      }
      lookahead.scan(block);
      decisions.entries[block] = entry.choose(block, lookahead);
      state.restore(decisions.entries[block]);
      int loop = loops.loopOf(block);
      if (loop == ControlFlow.NONE) {
        choice.startBlock(block, 0, 0);
      } else {
        choice.startBlock(block, demands.contested(loop), decisions.entries[loop].occupied);
      }
      instructions.allocateBlock(block, flow.block(block));
      decisions.exits[block] = state.snapshot();
    }
    new EdgeMoves(values, flow, liveness, decisions).insert();

    decisions.stores.hoist(decisions);
    decisions.slots.assign();
    new Rewriter(function, flow, decisions).rewrite();
    decisions.safepoints.write(decisions.stores, decisions.slots);
    SavedRegisters.note(function, flow);
  }

  /** Many blocks only make room for an edge's moves. The registers pass through as they are. */
  private static boolean isEmptyEdge(ControlFlow flow, int block) {
    return block > 0
        && flow.block(block).instructions().isEmpty()
        && !BlockEntry.isJoin(flow, block);
  }
}
