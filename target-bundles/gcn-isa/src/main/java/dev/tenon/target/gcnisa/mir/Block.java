package dev.tenon.target.gcnisa.mir;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A basic block: phis, then other instructions, then branches. Unless it ends in {@code s_branch}
 * or {@code s_endpgm}, the kernel's next block follows it.
 *
 * <p>Its lists are its own, and may be changed. Each list of edges ascends by index, and a phi's
 * inputs are in the order of the predecessors.
 */
public final class Block {
  private final List<Instruction> instructions = new ArrayList<>();
  private final List<Block> logicalPredecessors = new ArrayList<>();
  private final List<Block> logicalSuccessors = new ArrayList<>();
  private final List<Block> linearPredecessors = new ArrayList<>();
  private final List<Block> linearSuccessors = new ArrayList<>();
  private int index;
  private int loopDepth;
  private boolean topLevel;
  private @Nullable BitSet liveIn;

  /** A block that is in no kernel yet. {@link Kernel#add} gives it its index. */
  public Block() {}

  public int index() {
    return index;
  }

  public Block index(int position) {
    index = position;
    return this;
  }

  public List<Instruction> instructions() {
    return instructions;
  }

  /** Appends an instruction, and gives it back. */
  public Instruction add(Instruction instruction) {
    instructions.add(instruction);
    return instruction;
  }

  public List<Block> predecessors(Cfg cfg) {
    return cfg == Cfg.LOGICAL ? logicalPredecessors : linearPredecessors;
  }

  public List<Block> successors(Cfg cfg) {
    return cfg == Cfg.LOGICAL ? logicalSuccessors : linearSuccessors;
  }

  /** Appends an edge at both of its ends. {@link Kernel#renumber} sorts the lists. */
  public void link(Cfg cfg, Block successor) {
    successors(cfg).add(successor);
    successor.predecessors(cfg).add(this);
  }

  public int loopDepth() {
    return loopDepth;
  }

  public Block loopDepth(int depth) {
    loopDepth = depth;
    return this;
  }

  /** Whether it is outside all branches and loops, so that every wave runs it once. */
  public boolean isTopLevel() {
    return topLevel;
  }

  public Block topLevel(boolean outside) {
    topLevel = outside;
    return this;
  }

  /**
   * The ids of the temporaries that are live before its phis, if a pass has recorded them. Neither
   * the phis' results nor their inputs count. The validator compares them with its own.
   */
  public @Nullable BitSet liveIn() {
    return liveIn;
  }

  public Block liveIn(@Nullable BitSet ids) {
    liveIn = ids;
    return this;
  }

  @Override
  public String toString() {
    return "b" + index;
  }
}
