package dev.tenon.target.gcn.timing;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Cfg;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.op.Sopp;
import dev.tenon.target.gcnisa.timing.Counter;
import dev.tenon.target.gcnisa.timing.Wait;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts {@code s_waitcnt} between each load and the next mention of its registers, along every path
 * of the linear CFG, and before each barrier.
 *
 * <p>A wait lets later loads stay in flight. It comes earlier than it must in two cases, where that
 * spares another: before a loop that needs a load from outside, and together with a wait just
 * before it.
 */
public final class Waits {
  /** A wait also serves so many instructions after it. */
  private static final int REACH = 8;

  private final Kernel kernel;
  private final List<Pending> atEntry = new ArrayList<>();

  /** For each block, the indexes of those in the loop that it heads. */
  private final List<BitSet> loops;

  private Waits(Kernel kernel) {
    this.kernel = kernel;
    loops = kernel.blocks().stream().map(Waits::loopOf).toList();
    kernel.blocks().forEach(_ -> atEntry.add(new Pending(kernel.chip())));
  }

  /** The kernel must be {@link Stage#LOWERED}. */
  public static void insert(Kernel kernel) {
    new Waits(kernel).run();
  }

  /** A later predecessor closes a loop if no earlier block leads to it but through the header. */
  private static BitSet loopOf(Block header) {
    BitSet loop = new BitSet();
    for (Block latch : header.predecessors(Cfg.LINEAR)) {
      BitSet body = new BitSet();
      body.set(header.index());
      Deque<Block> open = new ArrayDeque<>(List.of(latch));
      while (!open.isEmpty() && open.getFirst().index() >= header.index()) {
        Block block = open.pop();
        if (!body.get(block.index())) {
          body.set(block.index());
          open.addAll(block.predecessors(Cfg.LINEAR));
        }
      }
      if (open.isEmpty()) {
        loop.or(body);
      }
    }
    return loop;
  }

  /** What is pending at an entry only grows, so the last walk of each block is the right one. */
  private void run() {
    Map<Block, List<Instruction>> walked = new HashMap<>();
    BitSet stale = new BitSet();
    stale.set(0, kernel.blocks().size());
    for (int index = 0; index >= 0; index = stale.nextSetBit(0)) {
      stale.clear(index);
      Block block = kernel.blocks().get(index);
      Pending pending = atEntry.get(index).copy();
      walked.put(block, walk(block, pending));
      for (Block next : block.successors(Cfg.LINEAR)) {
        if (atEntry.get(next.index()).merge(pending)) {
          stale.set(next.index());
        }
      }
    }
    walked.forEach(
        (block, code) -> {
          block.instructions().clear();
          block.instructions().addAll(code);
        });
  }

  private List<Instruction> walk(Block block, Pending pending) {
    List<Instruction> all = block.instructions();
    List<Instruction> code = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      Instruction at = all.get(i);
      Wait wait = needed(at, pending, Wait.NONE);
      if (at.target() != null) {
        wait = beforeLoops(block, pending, wait);
      }
      for (int next = i + 1; !wait.equals(Wait.NONE) && serves(all, i, next); next++) {
        wait = needed(all.get(next), pending, wait);
      }
      await(wait, pending, code);
      pending.issue(at);
      code.add(at);
    }
    await(beforeLoops(block, pending, Wait.NONE), pending, code);
    return code;
  }

  /** No access is held up by a wait that only a later instruction needs. */
  private static boolean serves(List<Instruction> code, int first, int next) {
    return next < code.size() && next - first <= REACH && !code.get(next - 1).format().isMemory();
  }

  /** The group sees a wave's writes after a barrier only if they were over before it. */
  private static Wait needed(Instruction at, Pending pending, Wait already) {
    return at.opcode() == Sopp.S_BARRIER ? pending.drained(already) : pending.before(at, already);
  }

  /** Extends a wait to empty each counter for which a loop that the block enters would wait. */
  private Wait beforeLoops(Block block, Pending pending, Wait already) {
    Wait inside = Wait.NONE;
    for (Block header : block.successors(Cfg.LINEAR)) {
      BitSet loop = loops.get(header.index());
      for (int i = loop.nextSetBit(0);
          i >= 0 && !loop.get(block.index());
          i = loop.nextSetBit(i + 1)) {
        for (Instruction at : kernel.blocks().get(i).instructions()) {
          inside = pending.before(at, inside);
        }
      }
    }
    Wait wait = already;
    for (Counter counter : Counter.values()) {
      wait = inside.of(counter) == Wait.ANY ? wait : wait.and(counter, 0);
    }
    return wait;
  }

  private void await(Wait wait, Pending pending, List<Instruction> code) {
    if (!wait.equals(Wait.NONE)) {
      pending.await(wait);
      code.add(wait.instruction(kernel.chip()));
    }
  }
}
