package dev.tenon.target.gcnemulator.wave;

import dev.tenon.target.gcnemulator.alu.Operation;
import dev.tenon.target.gcnemulator.alu.Operations;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Selection;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.ValueType;
import dev.tenon.target.gcnisa.op.Vop3p;
import java.util.Objects;

/** An instruction that computes two values in each lane, each from halves of its operands. */
final class PackedStep implements Step {
  private final Instruction instruction;
  private final ValueType type;
  private final long[][] buffers;

  PackedStep(Instruction instruction, long[][] buffers) {
    this.instruction = instruction;
    this.buffers = buffers;
    Opcode opcode = instruction.opcode();
    type =
        switch (opcode.results().getFirst().type()) {
          case PF32 -> opcode == Vop3p.V_PK_MOV_B32 ? ValueType.U32 : ValueType.F32;
          case PF16 -> ValueType.F16;
          default -> opcode.mnemonic().endsWith("_i16") ? ValueType.I16 : ValueType.U16;
        };
  }

  @Override
  public void run(Wave wave) {
    long[] low = compute(wave, false);
    long[] high = compute(wave, true);
    destination(false).write(wave, wave.exec(), low);
    destination(true).write(wave, wave.exec(), high);
  }

  private long[] compute(Wave wave, boolean high) {
    long[] results = new long[Chip.LANES];
    if (instruction.opcode() == Vop3p.V_PK_MOV_B32) {
      source(high ? 1 : 0, false).read(wave, results);
      return results;
    }
    for (int i = 0; i < instruction.operands().size(); i++) {
      source(i, high).read(wave, buffers[i]);
    }
    Operation operation = Objects.requireNonNull(Operations.value(instruction.opcode()));
    for (int lane = 0; lane < Chip.LANES; lane++) {
      results[lane] = operation.apply(buffers[0][lane], buffers[1][lane], buffers[2][lane]);
    }
    return results;
  }

  private Source source(int index, boolean high) {
    int width = type.bytes() * Byte.SIZE;
    int offset = instruction.bit(high ? Modifier.OPSEL_HI : Modifier.OPSEL, index) ? width : 0;
    boolean neg = instruction.bit(high ? Modifier.NEG_HI : Modifier.NEG, index);
    return new Source(instruction.operand(index), type, offset, width, false, false, neg, true);
  }

  private Destination destination(boolean high) {
    int register = instruction.result(0).register().number();
    boolean clamp = instruction.has(Modifier.CLAMP);
    if (type.bytes() == 4) {
      return new Destination(
          register + (high ? 1 : 0), type, Selection.DWORD, Selection.PAD, clamp, 0);
    }
    Selection part = high ? Selection.WORD_1 : Selection.WORD_0;
    return new Destination(register, type, part, Selection.PRESERVE, clamp, 0);
  }
}
