package dev.tenon.target.gcn.lower;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Cfg;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.op.Sopp;
import dev.tenon.target.gcnisa.op.Trait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Lets a branch go further than its 128 KB. Long code is cut into stretches, and a branch that must
 * pass a whole one hops along <em>relays</em> between them. That needs no register.
 *
 * <pre>…; s_branch next; relay: s_branch target; next: …</pre>
 *
 * It only adds wait states, so it may run on final code.
 */
public final class FarBranches {
  /** The instructions that a branch is sure to pass, at 8 bytes each. */
  private static final int REACH = 16_383;

  /** Two of them, and the relays between, are within reach. */
  private static final int STRETCH = 6000;

  /** Some blocks, and after them the relays by their targets. */
  private record Stretch(List<Block> blocks, Map<Block, Block> relays) {}

  private final List<Stretch> stretches = new ArrayList<>();
  private final Map<Block, Integer> stretchOf = new HashMap<>();

  private FarBranches() {}

  /** For a kernel of hardware instructions. */
  public static void relay(Kernel kernel) {
    if (kernel.blocks().stream().mapToInt(block -> block.instructions().size()).sum() <= REACH) {
      return;
    }
    FarBranches branches = new FarBranches();
    branches.cut(kernel.blocks());
    branches.stretchOf.keySet().forEach(FarBranches::unlink);
    kernel.blocks().clear();
    branches.stretches.forEach(stretch -> stretch.blocks().forEach(branches::redirect));
    for (Stretch stretch : branches.stretches) {
      stretch.blocks().forEach(kernel::add);
      stretch.relays().values().forEach(kernel::add);
    }
    kernel.blocks().forEach(block -> link(block, kernel));
    kernel.renumber();
  }

  private void cut(List<Block> blocks) {
    stretches.add(new Stretch(new ArrayList<>(), new LinkedHashMap<>()));
    int length = 0;
    for (Block whole : blocks) {
      List<Instruction> code = List.copyOf(whole.instructions());
      whole.instructions().clear();
      Block part = place(whole);
      for (int i = 0; i < code.size(); i++, length++) {
        if (length >= STRETCH && mayCutBefore(code, i)) {
          stretches.add(new Stretch(new ArrayList<>(), new LinkedHashMap<>()));
          length = 0;
          Block rest = place(new Block().loopDepth(whole.loopDepth()));
          part.add(Instruction.of(Sopp.S_BRANCH)).target(rest);
          part = rest;
        }
        part.add(code.get(i));
      }
    }
  }

  /** A block's branches stay together, as do the three instructions of a table's address. */
  private static boolean mayCutBefore(List<Instruction> code, int index) {
    return code.subList(Math.max(0, index - 2), index).stream()
        .allMatch(at -> at.target() == null && at.symbol() == null);
  }

  private Block place(Block block) {
    stretches.getLast().blocks().add(block);
    stretchOf.put(block, stretches.size() - 1);
    return block;
  }

  private void redirect(Block block) {
    for (Instruction at : block.instructions()) {
      Block target = at.target();
      if (target != null) {
        at.target(wayTo(target, stretchOf(block)));
      }
    }
  }

  /**
   * The target itself if it is in this stretch or a neighbour, and else the first of its relays.
   */
  private Block wayTo(Block target, int from) {
    int to = stretchOf(target);
    int step = Integer.signum(from - to);
    Block way = target;
    for (int passed = to + step; passed != from; passed += step) {
      Block next = way;
      // At the end of the passed stretch that is nearer to the branch.
      Stretch before = stretches.get(step > 0 ? passed : passed - 1);
      way = before.relays().computeIfAbsent(target, _ -> jumpTo(next));
    }
    return way;
  }

  private int stretchOf(Block block) {
    return Objects.requireNonNull(stretchOf.get(block));
  }

  private static Block jumpTo(Block target) {
    Block relay = new Block();
    relay.add(Instruction.of(Sopp.S_BRANCH)).target(target);
    return relay;
  }

  private static void unlink(Block block) {
    block.predecessors(Cfg.LINEAR).clear();
    block.successors(Cfg.LINEAR).clear();
  }

  private static void link(Block block, Kernel kernel) {
    Set<Block> successors = new LinkedHashSet<>();
    List<Instruction> code = block.instructions();
    code.stream().map(Instruction::target).filter(Objects::nonNull).forEach(successors::add);
    if (code.isEmpty() || !code.getLast().opcode().has(Trait.ENDS)) {
      successors.add(kernel.blocks().get(block.index() + 1));
    }
    successors.forEach(successor -> block.link(Cfg.LINEAR, successor));
  }
}
