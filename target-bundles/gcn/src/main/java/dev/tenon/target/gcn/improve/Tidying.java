package dev.tenon.target.gcn.improve;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Cfg;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Sopp;
import dev.tenon.target.gcnisa.op.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Removes the control flow that has turned out to be needless, once the kernel is {@link
 * Stage#LOWERED} and before it has its waits. Each edge had a block with its own execution mask, in
 * case the allocator put copies there. Most have stayed empty.
 */
public final class Tidying {
  /** How many instructions may be repeated to spare each iteration of a loop a jump. */
  private static final int LONGEST_ROTATED = 6;

  private static final Map<Opcode, Opcode> OPPOSITES =
      Map.of(
          Sopp.S_CBRANCH_SCC0, Sopp.S_CBRANCH_SCC1,
          Sopp.S_CBRANCH_SCC1, Sopp.S_CBRANCH_SCC0,
          Sopp.S_CBRANCH_VCCZ, Sopp.S_CBRANCH_VCCNZ,
          Sopp.S_CBRANCH_VCCNZ, Sopp.S_CBRANCH_VCCZ,
          Sopp.S_CBRANCH_EXECZ, Sopp.S_CBRANCH_EXECNZ,
          Sopp.S_CBRANCH_EXECNZ, Sopp.S_CBRANCH_EXECZ);

  private final List<Block> blocks;

  private Tidying(Kernel kernel) {
    this.blocks = kernel.blocks();
  }

  /** Each block must have at most one branch, at its end. */
  public static void run(Kernel kernel) {
    Tidying tidying = new Tidying(kernel);
    boolean changed = true;
    while (changed) {
      changed = tidying.shortenBranches();
      changed |= tidying.joinBlocks();
      for (Block block : kernel.blocks()) {
        changed |= ExecWrites.removeDead(block.instructions());
      }
      kernel.renumber();
    }
    kernel.blocks().forEach(block -> ExecWrites.fuseComparisons(block.instructions()));
    kernel.blocks().forEach(tidying::rotate);
    tidying.setAsideIdleWays();
    kernel.renumber();
    tidying.relink();
    kernel.renumber();
  }

  private static @Nullable Block targetOf(Block block) {
    return block.instructions().isEmpty() ? null : block.instructions().getLast().target();
  }

  private static boolean fallsThrough(Block block) {
    return block.instructions().isEmpty()
        || !block.instructions().getLast().opcode().has(Trait.ENDS);
  }

  private static boolean isOnly(Opcode opcode, Block block) {
    return block.instructions().size() == 1 && block.instructions().getFirst().opcode() == opcode;
  }

  private Block after(Block block) {
    return blocks.get(block.index() + 1);
  }

  /** The first block with something to do, on the way through this one. */
  private Block destination(Block start) {
    Block block = start;
    for (int steps = 0; steps < blocks.size(); steps++) {
      if (block.instructions().isEmpty()) {
        block = after(block);
      } else if (isOnly(Sopp.S_BRANCH, block)) {
        block = Objects.requireNonNull(targetOf(block));
      } else {
        return block;
      }
    }
    return start;
  }

  private boolean shortenBranches() {
    boolean changed = false;
    for (Block block : blocks) {
      Block target = targetOf(block);
      if (target == null) {
        continue;
      }
      List<Instruction> code = block.instructions();
      Block destination = destination(target);
      code.getLast().target(destination);
      if (block != blocks.getLast() && destination(after(block)) == destination) {
        code.removeLast();
      } else if (!fallsThrough(block) && isOnly(Sopp.S_ENDPGM, destination)) {
        code.set(code.size() - 1, Instruction.of(Sopp.S_ENDPGM));
      } else if (destination == target) {
        continue;
      }
      changed = true;
    }
    return changed;
  }

  /** Takes out each block that no branch names: it is dead, or it goes on from the one before. */
  private boolean joinBlocks() {
    Set<Block> named =
        blocks.stream().map(Tidying::targetOf).filter(Objects::nonNull).collect(Collectors.toSet());
    int count = blocks.size();
    for (int i = 1; i < blocks.size(); i++) {
      Block before = blocks.get(i - 1);
      Block block = blocks.get(i);
      if (named.contains(block)) {
        continue;
      }
      if (!fallsThrough(before) || block.instructions().isEmpty()) {
        blocks.remove(i--);
      } else if (targetOf(before) == null) {
        before.instructions().addAll(blocks.remove(i--).instructions());
      } else if (isOnly(Sopp.S_BRANCH, block)
          && i + 1 < blocks.size()
          && targetOf(before) == blocks.get(i + 1)) {
        Instruction branch = before.instructions().removeLast();
        before.add(opposite(branch, Objects.requireNonNull(targetOf(blocks.remove(i--)))));
      }
    }
    return blocks.size() < count;
  }

  private static Instruction opposite(Instruction branch, Block target) {
    return branch.withOpcode(Objects.requireNonNull(OPPOSITES.get(branch.opcode()))).target(target);
  }

  /** Repeats a short test at the top of a loop in place of the jump back to it. */
  private void rotate(Block latch) {
    Block header = targetOf(latch);
    if (header == null
        || fallsThrough(latch)
        || header.index() >= latch.index()
        || latch == blocks.getLast()
        || !fallsThrough(header)
        || targetOf(header) != after(latch)
        || header.instructions().size() > LONGEST_ROTATED) {
      return;
    }
    latch.instructions().removeLast();
    header.instructions().forEach(each -> latch.add(each.copy()));
    latch.add(opposite(latch.instructions().removeLast(), after(header)));
  }

  /** Moves to the end each block that only a wave with no lane runs, so others fall through. */
  private void setAsideIdleWays() {
    List<Block> idle = new ArrayList<>();
    for (int i = 1; i + 1 < blocks.size(); i++) {
      Block before = blocks.get(i - 1);
      Block block = blocks.get(i);
      if (fallsThrough(before) && targetOf(before) == blocks.get(i + 1) && isIdle(before, block)) {
        before.add(opposite(before.instructions().removeLast(), block));
        idle.add(blocks.remove(i--));
      }
    }
    blocks.addAll(idle);
  }

  private static boolean isIdle(Block before, Block block) {
    if (fallsThrough(block) || targetOf(block) == null) {
      return false;
    }
    return before.instructions().getLast().opcode() == Sopp.S_CBRANCH_EXECNZ
        || block.instructions().stream()
            .anyMatch(
                at -> at.results().equals(List.of(Operand.EXEC)) && at.operand(0).isConstant());
  }

  private void relink() {
    for (Block block : blocks) {
      for (Cfg cfg : Cfg.values()) {
        block.predecessors(cfg).clear();
        block.successors(cfg).clear();
      }
    }
    for (Block block : blocks) {
      Block target = targetOf(block);
      if (target != null) {
        block.link(Cfg.LINEAR, target);
      }
      if (fallsThrough(block)) {
        block.link(Cfg.LINEAR, after(block));
      }
    }
  }
}
