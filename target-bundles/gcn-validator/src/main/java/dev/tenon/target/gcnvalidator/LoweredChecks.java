package dev.tenon.target.gcnvalidator;

import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.binary.Assembler;
import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Cfg;
import dev.tenon.target.gcnisa.mir.Form;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Role;
import dev.tenon.target.gcnisa.op.Sop1;
import dev.tenon.target.gcnisa.op.Trait;
import dev.tenon.target.gcnisa.op.Vop1;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What can be asked only of hardware instructions on registers, timing aside. */
final class LoweredChecks {
  private static final Set<Opcode> MOVES =
      Set.of(Sop1.S_MOV_B32, Sop1.S_MOV_B64, Vop1.V_MOV_B32, Vop1.V_MOV_B64);

  private final Subject subject;

  LoweredChecks(Subject subject) {
    this.subject = subject;
  }

  void run() {
    for (Block block : subject.blocks()) {
      List<Instruction> code = block.instructions();
      for (int i = 0; i < code.size(); i++) {
        Instruction instruction = code.get(i);
        if (instruction.symbol() != null && !Assembler.startsAddress(code, i)) {
          subject.report(
              Rule.TABLE_ADDRESS,
              instruction,
              "a symbol needs s_getpc_b64, s_add_u32 and s_addc_u32 in a row");
        }
        if (!subject.isOpaque(instruction)) {
          waste(instruction);
        }
      }
    }
    if (subject.chip().has(Feature.LDS_LIMIT_IN_M0)
        && !subject.origin().called()
        && !subject.blocks().isEmpty()) {
      ldsLimit();
    }
  }

  private void waste(Instruction instruction) {
    if (Stream.of(Modifier.values()).anyMatch(instruction::has)) {
      return;
    }
    if (MOVES.contains(instruction.opcode())
        && instruction.form() == Form.NATIVE
        && InstructionChecks.isSame(instruction.result(0), instruction.operand(0))) {
      subject.report(Rule.NEEDLESS_MOVE, instruction, "it moves a register to itself");
    }
    if (instruction.form() == Form.VOP3 && fitsShortForm(instruction)) {
      subject.report(Rule.NEEDLESS_VOP3, instruction, "the 32-bit form would do");
    }
  }

  private static boolean fitsShortForm(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    boolean fits = opcode.sources() < 2 || instruction.operand(1).isVgpr();
    for (int i = 0; i < opcode.results().size(); i++) {
      fits &=
          opcode.results().get(i).role() != Role.MASK || instruction.result(i).isAt(Register.VCC);
    }
    return fits
        && (opcode.indexOf(Role.MASK) < 0 || instruction.operand(Role.MASK).isAt(Register.VCC));
  }

  /** Follows each path from the entry until it sets m0. */
  private void ldsLimit() {
    BitSet seen = new BitSet();
    Deque<Integer> pending = new ArrayDeque<>(List.of(0));
    while (!pending.isEmpty()) {
      int block = pending.pop();
      if (!seen.get(block) && !setsLimit(block)) {
        pending.addAll(subject.graph(Cfg.LINEAR).successors(block));
      }
      seen.set(block);
    }
  }

  private boolean setsLimit(int block) {
    for (Instruction instruction : subject.code(block)) {
      if (subject.isOpaque(instruction)
          || instruction.results().stream().anyMatch(it -> it.isAt(Register.M0))) {
        return true;
      }
      if (instruction.format() == Format.DS && !instruction.opcode().has(Trait.CROSS_LANE)) {
        subject.report(Rule.LDS_LIMIT, instruction, "m0 may not be set yet");
      }
    }
    return false;
  }
}
