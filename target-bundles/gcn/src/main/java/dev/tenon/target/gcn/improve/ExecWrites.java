package dev.tenon.target.gcn.improve;

import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.op.Sop1;
import dev.tenon.target.gcnisa.op.Sopp;
import dev.tenon.target.gcnisa.op.Trait;
import dev.tenon.target.gcnisa.op.Vopc;
import dev.tenon.target.gcnisa.timing.Hazard;
import java.util.List;

/** Spares writes of the execution mask within one block of lowered code. */
final class ExecWrites {
  private ExecWrites() {}

  /** Removes those that nothing sees. The scc of such a write is never read. */
  static boolean removeDead(List<Instruction> code) {
    int count = code.size();
    boolean isSeen = true;
    for (int i = code.size() - 1; i >= 0; i--) {
      Instruction at = code.get(i);
      boolean writes =
          at.format().isSalu() && !at.results().isEmpty() && at.result(0).equals(Operand.EXEC);
      if (writes && !isSeen) {
        code.remove(i);
      } else {
        isSeen = readsExec(at) || (isSeen && !writes && at.opcode() != Sopp.S_ENDPGM);
      }
    }
    return code.size() < count;
  }

  private static boolean readsExec(Instruction at) {
    return at.format().isVector()
        || at.opcode().has(Trait.BRANCH)
        || touches(at.operands(), Operand.EXEC);
  }

  private static boolean touches(List<Operand> operands, Operand register) {
    return operands.stream().anyMatch(register::sharesRegisterWith);
  }

  /**
   * {@code m = v_cmp; exec = m} is what {@code v_cmpx} does. Just before vector memory that would
   * only trade the move for a no-op of several cycles.
   */
  static void fuseComparisons(List<Instruction> code) {
    for (int i = 1; i < code.size(); i++) {
      Instruction move = code.get(i);
      if (move.opcode() != Sop1.S_MOV_B64 || !move.result(0).equals(Operand.EXEC)) {
        continue;
      }
      Operand mask = move.operand(0);
      int from = i - 1;
      while (from > 0 && isApart(code.get(from), mask)) {
        from--;
      }
      Instruction source = code.get(from);
      if (source.opcode() instanceof Vopc compare
          && !compare.writesExec()
          && mask.isAt(source.result(0).register())
          && !isJustBeforeMemory(code, from)) {
        code.set(from, source.withOpcode(compare.writingExec()));
        code.get(from).results().add(Operand.EXEC);
        code.remove(i--);
      }
    }
  }

  /** The move that is to go still counts among the instructions here. */
  private static boolean isJustBeforeMemory(List<Instruction> code, int index) {
    return code.stream()
        .skip(index + 1L)
        .limit(Hazard.SGPR_TO_VMEM.waitStates() + 1L)
        .anyMatch(at -> at.format().isVmem());
  }

  private static boolean isApart(Instruction at, Operand mask) {
    return !readsExec(at) && !touches(at.results(), Operand.EXEC) && !touches(at.results(), mask);
  }
}
