package dev.tenon.target.gcn.allocate;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.mir.Temp;
import dev.tenon.target.gcnisa.op.Pseudo;
import dev.tenon.target.gcnisa.op.Role;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives a copy of its own to each mention that needs a certain place: a fixed register, the
 * register of a tied result, or a byte at which the value cannot be. After that, no constraint can
 * contradict another. Most of the copies are coalesced again.
 *
 * <p>A value in scc needs none, since selection keeps it next to its use.
 */
final class Constraints {
  private final Kernel kernel;
  private final BitSet used = new BitSet();

  /** For each temporary, the {@link Footprint#starts} that suit all of its mentions. */
  private final Map<Temp, Integer> starts = new HashMap<>();

  private Constraints(Kernel kernel) {
    this.kernel = kernel;
  }

  static Constraints isolate(Kernel kernel) {
    Constraints constraints = new Constraints(kernel);
    Code.all(kernel).forEach(at -> constraints.used.or(Liveness.ids(at.operands())));
    Code.rewrite(kernel, constraints::add);
    return constraints;
  }

  int starts(Temp temp) {
    return starts.getOrDefault(temp, 1);
  }

  private void add(Block block, Instruction at) {
    Masks.fixWhereImplied(at, kernel.chip());
    if (!at.isPhi()) {
      for (int i = 0; i < at.operands().size(); i++) {
        if (at.operand(i).isTemp()) {
          isolateOperand(block, at, i);
        }
      }
    }
    List<Instruction> copies = new ArrayList<>();
    at.results().replaceAll(result -> isolateResult(at, result, copies));
    define(block, at);
    copies.forEach(copy -> define(block, copy));
  }

  private void isolateOperand(Block block, Instruction at, int index) {
    Operand operand = at.operand(index);
    int readable = Footprint.ofOperand(at, index, kernel.chip());
    if (isFixed(operand)
        || index == at.opcode().indexOf(Role.TIED)
        || (starts(operand.temp()) & readable) == 0) {
      Operand own = Code.newTemp(kernel, operand.regClass());
      at.operands().set(index, Code.renamed(operand, own));
      Operand result = operand.hasRegister() ? own.at(operand.register()) : own;
      define(block, Code.copy(result, Operand.of(operand.temp())).source(at.source()));
    }
    starts.merge(at.operand(index).temp(), readable, (a, b) -> a & b);
  }

  private Operand isolateResult(Instruction at, Operand result, List<Instruction> copies) {
    if (!isFixed(result) || at.opcode() == Pseudo.P_START || !used.get(result.temp().id())) {
      return result;
    }
    Operand own = Code.newTemp(kernel, result.regClass()).at(result.register());
    copies.add(Code.copy(Operand.of(result.temp()), own).source(at.source()));
    return own;
  }

  private static boolean isFixed(Operand mention) {
    return mention.isTemp() && mention.hasRegister() && !mention.isAt(Register.SCC);
  }

  private void define(Block block, Instruction at) {
    block.add(at);
    for (Operand result : at.results()) {
      if (result.isTemp()) {
        starts.put(result.temp(), Footprint.ofResult(at, result, kernel.chip()).starts());
      }
    }
  }
}
