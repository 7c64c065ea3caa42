package dev.tenon.target.gcn.improve;

import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.RegClass;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Pseudo;
import dev.tenon.target.gcnisa.op.Sop1;
import dev.tenon.target.gcnisa.op.Trait;
import dev.tenon.target.gcnisa.op.Vop1;
import dev.tenon.target.gcnisa.op.Vopc;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that decides the results of an instruction which may be moved or shared. */
record Computation(
    Opcode opcode,
    List<Operand> operands,
    List<Integer> modifiers,
    List<RegClass> results,
    @Nullable String symbol) {
  private static final Set<Opcode> PSEUDOS =
      Set.of(
          Pseudo.P_CREATE_VECTOR,
          Pseudo.P_SPLIT_VECTOR,
          Pseudo.P_AS_UNIFORM,
          Pseudo.P_CONSTANT_ADDRESS);

  /** Null if it has an effect, depends on which lanes run, or is tied to a register. */
  static @Nullable Computation of(Instruction at) {
    Opcode opcode = at.opcode();
    boolean computes = at.format().isSalu() || at.format().isValu() || PSEUDOS.contains(opcode);
    if (!computes
        || opcode instanceof Vopc
        || opcode.has(Trait.READS_LANE)
        || at.results().isEmpty()
        || at.operands().stream().anyMatch(Operand::hasRegister)
        || at.results().stream()
            .anyMatch(each -> each.hasRegister() && !each.equals(Operand.SCC))) {
      return null;
    }
    return new Computation(
        opcode,
        List.copyOf(at.operands()),
        Stream.of(Modifier.values()).map(at::get).toList(),
        at.results().stream().map(Operand::regClass).toList(),
        at.symbol());
  }

  /** Whether it only puts constants or scalars where an instruction can take them. */
  boolean isCopy() {
    return (opcode == Vop1.V_MOV_B32
            || opcode == Sop1.S_MOV_B32
            || opcode == Pseudo.P_CREATE_VECTOR)
        && operands.stream().noneMatch(Operand::isVgpr);
  }
}
