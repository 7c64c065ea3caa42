package dev.tenon.target.gcnvalidator;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Cfg;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Temp;
import dev.tenon.target.gcnisa.op.Pseudo;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Which temporaries are live where, each along the CFG of its class. A phi's input is used at the
 * end of its predecessor, or at the logical end if it is a scalar input of a logical phi.
 */
final class Liveness {
  private final Subject subject;
  private final List<BitSet> liveIn = new ArrayList<>();
  private final List<BitSet> phiInputs = new ArrayList<>();
  private final List<List<Temp>> usedAtLogicalEnd = new ArrayList<>();
  private final IdentityHashMap<Instruction, List<Temp>> dying = new IdentityHashMap<>();
  private final BitSet linear = new BitSet();

  Liveness(Subject subject) {
    this.subject = subject;
    int count = subject.blocks().size();
    for (int block = 0; block < count; block++) {
      liveIn.add(new BitSet());
      phiInputs.add(new BitSet());
      usedAtLogicalEnd.add(new ArrayList<>());
    }
    subject.instructions().forEach(this::note);

    BitSet stale = new BitSet();
    stale.set(0, count);
    for (int block = count - 1; block >= 0; block = stale.length() - 1) {
      stale.clear(block);
      BitSet live = walk(block);
      if (!live.equals(liveIn.set(block, live))) {
        for (Cfg cfg : Cfg.values()) {
          subject.graph(cfg).predecessors(block).forEach(stale::set);
        }
      }
    }
  }

  /** The position of the block that a phi's input comes from, or -1 if there is none. */
  static int predecessor(Subject subject, Instruction phi, int input) {
    Cfg cfg = phi.opcode() == Pseudo.P_PHI ? Cfg.LOGICAL : Cfg.LINEAR;
    List<Block> predecessors = subject.blocks().get(subject.blockOf(phi)).predecessors(cfg);
    return input < predecessors.size() ? subject.position(predecessors.get(input)) : -1;
  }

  /** The ids that are live before the block's phis. */
  BitSet liveIn(int block) {
    return liveIn.get(block);
  }

  /** The operands that an instruction uses for the last time, and the results that nothing uses. */
  List<Temp> dyingAt(Instruction instruction) {
    return dying.getOrDefault(instruction, List.of());
  }

  private void note(Instruction instruction) {
    for (int i = 0; i < instruction.operands().size(); i++) {
      if (!instruction.operand(i).isTemp()) {
        continue;
      }
      Temp temp = instruction.operand(i).temp();
      linear.set(temp.id(), temp.regClass().linear());
      int from = instruction.isPhi() ? predecessor(subject, instruction, i) : -1;
      if (from < 0) {
        continue;
      }
      if (instruction.opcode() == Pseudo.P_PHI
          && !temp.regClass().vector()
          && subject.code(from).stream().anyMatch(it -> it.opcode() == Pseudo.P_LOGICAL_END)) {
        usedAtLogicalEnd.get(from).add(temp);
      } else {
        phiInputs.get(from).set(temp.id());
      }
    }
  }

  /** Goes backwards through a block, notes what dies where, and gives what is live at its start. */
  private BitSet walk(int block) {
    BitSet live = liveOut(block);
    for (Instruction instruction : subject.code(block).reversed()) {
      List<Temp> dead = new ArrayList<>();
      for (Temp result : temps(instruction.results())) {
        if (!live.get(result.id())) {
          dead.add(result);
        }
        live.clear(result.id());
      }
      List<Temp> used =
          instruction.opcode() == Pseudo.P_LOGICAL_END
              ? usedAtLogicalEnd.get(block)
              : temps(instruction.isPhi() ? List.of() : instruction.operands());
      for (Temp operand : used) {
        if (!live.get(operand.id())) {
          dead.add(operand);
        }
        live.set(operand.id());
      }
      dying.put(instruction, dead);
    }
    return live;
  }

  private BitSet liveOut(int block) {
    BitSet live = (BitSet) phiInputs.get(block).clone();
    for (Cfg cfg : Cfg.values()) {
      for (int successor : subject.graph(cfg).successors(block)) {
        BitSet along = (BitSet) liveIn.get(successor).clone();
        if (cfg == Cfg.LINEAR) {
          along.and(linear);
        } else {
          along.andNot(linear);
        }
        live.or(along);
      }
    }
    return live;
  }

  private static List<Temp> temps(List<Operand> operands) {
    List<Temp> temps = new ArrayList<>();
    for (Operand operand : operands) {
      if (operand.isTemp()) {
        temps.add(operand.temp());
      }
    }
    return temps;
  }
}
