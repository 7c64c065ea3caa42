package dev.tenon.target.gcn.allocate;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.RegClass;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.op.Pseudo;
import java.util.ArrayList;
import java.util.List;

/** Moves an allocated value by instructions that take one register each. */
final class Dwords {
  /** Makes the instruction for one of a value's registers. */
  interface Transfer {
    Instruction of(Operand dword, int index);
  }

  private Dwords() {}

  /** The value is still mentioned after them, so that its life is as long as it was. */
  static void read(Block block, Operand value, Transfer transfer) {
    if (each(block, value, transfer).size() > 1) {
      block.add(new Instruction(Pseudo.P_USE, List.of(), List.of(value)));
    }
  }

  /** The value is defined after them, from the registers that it is in already. */
  static void write(Block block, Operand value, Transfer transfer) {
    List<Operand> dwords = each(block, value, transfer);
    if (dwords.size() > 1) {
      block.add(new Instruction(Pseudo.P_CREATE_VECTOR, List.of(value), dwords));
    }
  }

  private static List<Operand> each(Block block, Operand value, Transfer transfer) {
    RegClass one = value.isVgpr() ? RegClass.V1 : RegClass.S1;
    List<Operand> dwords = new ArrayList<>();
    for (int i = 0; i < value.dwords(); i++) {
      Register register = value.register().plusBytes(i * Integer.BYTES);
      dwords.add(value.dwords() == 1 ? value : Operand.of(register, one));
      block.add(transfer.of(dwords.getLast(), i));
    }
    return dwords;
  }
}
