package dev.tenon.target.gcnvalidator;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Cfg;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Temp;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The temporaries: their definitions, classes and lifetimes. */
final class SsaChecks {
  private final Subject subject;
  private final Map<Integer, Instruction> definitions = new HashMap<>();

  SsaChecks(Subject subject) {
    this.subject = subject;
  }

  /** The first instruction that defines each id. */
  Map<Integer, Instruction> definitions() {
    return definitions;
  }

  Liveness run() {
    List<Instruction> all = subject.instructions();
    all.forEach(this::define);
    all.forEach(this::use);
    Liveness liveness = new Liveness(subject);
    for (int block = 0; block < subject.blocks().size(); block++) {
      lifetimes(block, liveness);
    }
    return liveness;
  }

  private void define(Instruction instruction) {
    for (Operand result : instruction.results()) {
      if (result.isTemp()) {
        recordedClass(instruction, result.temp());
        Instruction earlier = definitions.putIfAbsent(result.temp().id(), instruction);
        if (earlier != null) {
          subject.report(
              Rule.SSA_REDEFINED, instruction, earlier, result.temp() + " is defined again");
        }
      }
    }
  }

  private void use(Instruction user) {
    for (int i = 0; i < user.operands().size(); i++) {
      if (!user.operand(i).isTemp()) {
        continue;
      }
      Temp temp = user.operand(i).temp();
      recordedClass(user, temp);
      Instruction definition = definitions.get(temp.id());
      if (definition == null) {
        subject.report(Rule.SSA_UNDEFINED, user, temp + " has no definition");
      } else if (!dominates(definition, user, i)) {
        subject.report(
            Rule.SSA_DOMINANCE,
            user,
            definition,
            "the definition of "
                + temp
                + " does not dominate this use in the "
                + Cfg.of(temp.regClass())
                + " CFG");
      }
    }
  }

  private boolean dominates(Instruction definition, Instruction user, int operand) {
    int from = subject.blockOf(definition);
    int to = user.isPhi() ? Liveness.predecessor(subject, user, operand) : subject.blockOf(user);
    if (to < 0 || !subject.graph(Cfg.LINEAR).isReachable(to)) {
      return true; // It never runs, or the phi's own rule has a finding.
    }
    if (from == to && !user.isPhi()) {
      return subject.indexOf(definition) < subject.indexOf(user);
    }
    return subject.graph(Cfg.of(user.operand(operand).regClass())).dominates(from, to);
  }

  private void recordedClass(Instruction instruction, Temp temp) {
    Kernel kernel = subject.kernel();
    if (temp.id() >= kernel.tempCount()) {
      subject.report(Rule.SSA_CLASS, instruction, temp + " is not of this kernel");
    } else if (!kernel.temp(temp.id()).equals(temp)) {
      subject.report(
          Rule.SSA_CLASS,
          instruction,
          temp
              + " is "
              + temp.regClass()
              + " here, and was made as "
              + kernel.temp(temp.id()).regClass());
    }
  }

  private void lifetimes(int position, Liveness liveness) {
    Block block = subject.blocks().get(position);
    BitSet recorded = block.liveIn();
    if (recorded != null && !recorded.equals(liveness.liveIn(position))) {
      subject.report(
          Rule.LIVE_IN,
          block,
          "the ids " + recorded + " are recorded, and " + liveness.liveIn(position) + " are live");
    }
    if (block.isTopLevel()) {
      return;
    }
    for (Instruction instruction : block.instructions()) {
      for (Temp dying : liveness.dyingAt(instruction)) {
        if (dying.regClass().isLinearVgpr()) {
          subject.report(
              Rule.LINEAR_VGPR_DEATH,
              instruction,
              "the linear VGPR " + dying + " dies inside a branch or loop");
        }
      }
    }
  }
}
