package dev.tenon.target.gcnvalidator;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Cfg;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Stage;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Pseudo;
import dev.tenon.target.gcnisa.op.Sopp;
import dev.tenon.target.gcnisa.op.Trait;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The blocks, their edges in both CFGs, and the instructions that mark their heads and ends. */
final class ControlFlowChecks {
  private final Subject subject;

  ControlFlowChecks(Subject subject) {
    this.subject = subject;
  }

  void run() {
    if (subject.blocks().isEmpty()) {
      subject.report(Rule.CFG_END, "there is no code");
    }
    for (int position = 0; position < subject.blocks().size(); position++) {
      Block block = subject.blocks().get(position);
      if (block.index() != position) {
        subject.report(
            Rule.CFG_ORDER,
            block,
            "the block at position " + position + " has the index " + block.index());
      }
      edges(block, Cfg.LINEAR);
      branches(block, position);
      if (!subject.reached(Stage.LOWERED)) {
        edges(block, Cfg.LOGICAL);
        head(block, position);
        logicalRange(block, position);
      }
    }
  }

  private void edges(Block block, Cfg cfg) {
    ascending(block, block.predecessors(cfg), cfg + " predecessors");
    ascending(block, block.successors(cfg), cfg + " successors");
    for (Block predecessor : block.predecessors(cfg)) {
      if (subject.position(predecessor) < 0 || !predecessor.successors(cfg).contains(block)) {
        subject.report(
            Rule.CFG_EDGE,
            block,
            "the " + cfg + " edge from " + predecessor + " is not recorded there");
      }
    }
    for (Block successor : block.successors(cfg)) {
      String edge = "the " + cfg + " edge to " + successor;
      if (subject.position(successor) < 0 || !successor.predecessors(cfg).contains(block)) {
        subject.report(Rule.CFG_EDGE, block, edge + " is not recorded there");
      }
      boolean critical = block.successors(cfg).size() > 1 && successor.predecessors(cfg).size() > 1;
      if (!subject.reached(Stage.LOWERED) && (critical || subject.position(successor) == 0)) {
        subject.report(
            Rule.CFG_CRITICAL_EDGE,
            block,
            edge + (critical ? " is critical" : " goes to the entry"));
      }
    }
  }

  private void ascending(Block block, List<Block> list, String name) {
    for (int i = 1; i < list.size(); i++) {
      if (list.get(i - 1).index() >= list.get(i).index()) {
        subject.report(Rule.CFG_ORDER, block, "the " + name + " " + list + " do not ascend");
      }
    }
  }

  private void branches(Block block, int position) {
    Set<Block> reached = new LinkedHashSet<>();
    Instruction leaving = null;
    boolean fallsThrough = true;
    for (Instruction instruction : block.instructions()) {
      Opcode opcode = instruction.opcode();
      boolean leaves = opcode.has(Trait.BRANCH) || opcode.has(Trait.ENDS);
      if (leaving != null && (!leaves || !fallsThrough)) {
        subject.report(Rule.CFG_BRANCH, instruction, leaving, "this follows the end of its block");
      }
      Block target = instruction.target();
      if (target != null) {
        reached.add(target);
      }
      if (opcode.has(Trait.BRANCH) == (target == null) && !subject.isOpaque(instruction)) {
        subject.report(
            Rule.CFG_BRANCH,
            instruction,
            target == null ? "the branch has no target" : "only a branch has a target");
      }
      leaving = leaves ? instruction : null;
      fallsThrough &= !opcode.has(Trait.ENDS);
    }
    if (fallsThrough && position + 1 < subject.blocks().size()) {
      reached.add(subject.blocks().get(position + 1));
    } else if (fallsThrough && !mayStop(block)) {
      subject.report(Rule.CFG_END, block, "the code does not end in s_endpgm or a branch");
    }
    if (!reached.equals(new HashSet<>(block.successors(Cfg.LINEAR)))) {
      subject.report(
          Rule.CFG_BRANCH,
          block,
          "it goes on to "
              + reached
              + ", but its linear successors are "
              + block.successors(Cfg.LINEAR));
    }
  }

  /** A trap, or a call, need not return. */
  private boolean mayStop(Block block) {
    if (block.instructions().isEmpty()) {
      return false;
    }
    Instruction last = block.instructions().getLast();
    return last.opcode() == Sopp.S_TRAP || last.opcode().has(Trait.JUMPS) || subject.isOpaque(last);
  }

  private void head(Block block, int position) {
    List<Instruction> code = block.instructions();
    for (int i = 0; i < code.size(); i++) {
      if (code.get(i).isPhi() && i > 0 && !code.get(i - 1).isPhi()) {
        subject.report(
            Rule.BLOCK_HEAD,
            code.get(i),
            code.get(i - 1),
            "a phi follows another kind of instruction");
      }
      if (code.get(i).opcode() == Pseudo.P_START && (i > 0 || position > 0)) {
        subject.report(
            Rule.BLOCK_HEAD, code.get(i), "p_start is not the kernel's first instruction");
      }
    }
  }

  private void logicalRange(Block block, int position) {
    List<Opcode> markers = new ArrayList<>();
    for (Instruction instruction : block.instructions()) {
      if (instruction.opcode() == Pseudo.P_LOGICAL_START
          || instruction.opcode() == Pseudo.P_LOGICAL_END) {
        markers.add(instruction.opcode());
      }
    }
    if (markers.isEmpty()) {
      return;
    }
    if (!markers.equals(List.of(Pseudo.P_LOGICAL_START, Pseudo.P_LOGICAL_END))) {
      subject.report(
          Rule.LOGICAL_RANGE,
          block,
          "its markers are " + markers.stream().map(Opcode::mnemonic).toList());
    }
    if (!subject.graph(Cfg.LOGICAL).isReachable(position)) {
      subject.report(Rule.LOGICAL_RANGE, block, "it has a logical part, and no lane reaches it");
    }
  }
}
