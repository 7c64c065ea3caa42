package dev.tenon.target.gcn.allocate;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Cfg;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.op.Pseudo;
import dev.tenon.target.gcnisa.op.Role;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Which temporaries are live where, and how many registers they need. An SGPR lives along the
 * linear CFG. A VGPR lives along the logical one, since what other lanes write does not touch it. A
 * phi's input is live to the end of its predecessor.
 *
 * <p>Sets hold ids. They stay right while instructions only change places within their blocks.
 */
public final class Liveness {
  private final Kernel kernel;
  private final BitSet linear = new BitSet();
  private final List<Demand> sizes = new ArrayList<>();
  private final List<BitSet> liveIn = new ArrayList<>();

  /** Works it out for a kernel in SSA form. */
  public Liveness(Kernel kernel) {
    this.kernel = kernel;
    for (int id = 0; id < kernel.tempCount(); id++) {
      linear.set(id, kernel.temp(id).regClass().linear());
      sizes.add(Demand.of(kernel.temp(id).regClass(), kernel.chip()));
    }
    for (Block block : kernel.blocks()) {
      liveIn.add(new BitSet());
      for (Instruction at : block.instructions()) {
        for (Operand result : at.results()) {
          if (result.isTemp() && result.isAt(Register.SCC)) {
            sizes.set(result.temp().id(), Demand.NONE);
          }
        }
      }
    }
    solve();
  }

  private void solve() {
    BitSet stale = new BitSet();
    stale.set(0, kernel.blocks().size());
    while (!stale.isEmpty()) {
      Block block = kernel.blocks().get(stale.length() - 1);
      stale.clear(block.index());
      BitSet live = liveOut(block);
      block.instructions().reversed().forEach(at -> stepBack(at, live));
      if (!live.equals(liveIn.set(block.index(), live))) {
        for (Cfg cfg : Cfg.values()) {
          block.predecessors(cfg).forEach(from -> stale.set(from.index()));
        }
      }
    }
  }

  /** The graph along whose edges a phi has its inputs. */
  static Cfg cfgOf(Instruction phi) {
    return phi.opcode() == Pseudo.P_PHI ? Cfg.LOGICAL : Cfg.LINEAR;
  }

  /** The ids of those operands that are temporaries. */
  static BitSet ids(List<Operand> operands) {
    BitSet ids = new BitSet();
    mark(operands, ids, true);
    return ids;
  }

  private static void mark(List<Operand> operands, BitSet ids, boolean value) {
    for (Operand operand : operands) {
      if (operand.isTemp()) {
        ids.set(operand.temp().id(), value);
      }
    }
  }

  private static void stepBack(Instruction at, BitSet live) {
    mark(at.results(), live, false);
    if (!at.isPhi()) {
      mark(at.operands(), live, true);
    }
  }

  /** A new set of what is live before a block's phis, without their inputs. */
  public BitSet liveIn(Block block) {
    return (BitSet) liveIn.get(block.index()).clone();
  }

  /** A new set of what is live at a block's end, with the inputs that it gives to phis. */
  public BitSet liveOut(Block block) {
    BitSet live = new BitSet();
    for (Cfg cfg : Cfg.values()) {
      for (Block successor : block.successors(cfg)) {
        BitSet along = liveIn(successor);
        if (cfg == Cfg.LINEAR) {
          along.and(linear);
        } else {
          along.andNot(linear);
        }
        live.or(along);
        int edge = successor.predecessors(cfg).indexOf(block);
        for (Instruction phi : Code.phis(successor)) {
          if (cfgOf(phi) == cfg && phi.operand(edge).isTemp()) {
            live.set(phi.operand(edge).temp().id());
          }
        }
      }
    }
    return live;
  }

  /**
   * Goes backwards through a block, and shows each instruction with what holds registers while its
   * results are written: those results, its late kills, and all that is live after it. A block's
   * phis are written at once. The visitor must copy the set to keep it.
   */
  void walk(Block block, BiConsumer<Instruction, BitSet> visitor) {
    List<Instruction> phis = Code.phis(block);
    BitSet live = liveOut(block);
    List<Instruction> code = block.instructions();
    for (Instruction at : code.subList(phis.size(), code.size()).reversed()) {
      mark(at.results(), live, true);
      for (Operand operand : at.operands()) {
        if (operand.isTemp() && operand.isLateKill()) {
          live.set(operand.temp().id());
        }
      }
      visitor.accept(at, live);
      stepBack(at, live);
    }
    phis.forEach(phi -> mark(phi.results(), live, true));
    phis.reversed().forEach(phi -> visitor.accept(phi, live));
  }

  /** The registers that these values need together. One in scc needs none. */
  public Demand demand(BitSet ids) {
    int vgprs = 0;
    int sgprs = 0;
    for (int id = ids.nextSetBit(0); id >= 0; id = ids.nextSetBit(id + 1)) {
      vgprs += sizes.get(id).vgprs();
      sgprs += sizes.get(id).sgprs();
    }
    return new Demand(vgprs, sgprs);
  }

  /** The registers that each instruction of a block needs, with all that lives past it. */
  public List<Demand> demands(Block block) {
    List<Demand> demands = new ArrayList<>();
    walk(block, (at, held) -> demands.add(demand(at, held)));
    return new ArrayList<>(demands.reversed());
  }

  /** A tied operand that is not used up needs a copy. */
  Demand demand(Instruction at, BitSet held) {
    if (at.isPhi()) {
      return demand(held);
    }
    BitSet before = (BitSet) held.clone();
    stepBack(at, before);
    Operand tied = at.operand(Role.TIED);
    Demand copy =
        tied.isTemp() && held.get(tied.temp().id()) ? sizes.get(tied.temp().id()) : Demand.NONE;
    return demand(held).max(demand(before).plus(copy));
  }

  /** The most that any instruction needs. */
  public Demand peak() {
    return kernel.blocks().stream()
        .flatMap(block -> demands(block).stream())
        .reduce(Demand.NONE, Demand::max);
  }
}
