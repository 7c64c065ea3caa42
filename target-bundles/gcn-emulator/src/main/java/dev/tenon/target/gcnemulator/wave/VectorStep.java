package dev.tenon.target.gcnemulator.wave;

import dev.tenon.target.gcnemulator.alu.Operation;
import dev.tenon.target.gcnemulator.alu.Operations;
import dev.tenon.target.gcnemulator.wave.Fault.Kind;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Form;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Selection;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Role;
import dev.tenon.target.gcnisa.op.Slot;
import dev.tenon.target.gcnisa.op.Trait;
import dev.tenon.target.gcnisa.op.ValueType;
import dev.tenon.target.gcnisa.op.Vop2;
import dev.tenon.target.gcnisa.op.Vop3;
import dev.tenon.target.gcnisa.op.Vopc;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An instruction of the vector ALU that computes one value, or one bit of a mask, in each lane. */
final class VectorStep implements Step {
  private static final int RESULT_BIT = 3;

  private final Instruction instruction;
  private final long[][] buffers;
  private final List<Source> sources = new ArrayList<>();
  private final List<Operand> masks = new ArrayList<>();
  private final Operand maskIn;
  private final @Nullable Operation value;
  private final @Nullable Operation flag;
  private final @Nullable Operation whereVcc;
  private final @Nullable Destination destination;

  /** Takes four buffers for lanes, which all steps may share. */
  VectorStep(Instruction instruction, Chip chip, long[][] buffers) {
    this.instruction = instruction;
    this.buffers = buffers;
    Opcode opcode = instruction.opcode();
    value = Operations.value(opcode);
    flag = Operations.flag(opcode);
    if (value == null && flag == null) {
      throw new Fault(Kind.UNSUPPORTED, opcode.mnemonic());
    }
    boolean readsVcc = opcode.indexOf(Role.VCC) >= 0;
    whereVcc = readsVcc ? Operations.unscaling(opcode.results().getFirst().type()) : null;
    maskIn = instruction.operand(readsVcc ? Role.VCC : Role.MASK);
    for (int i = 0; i < opcode.operands().size() - (maskIn.isAbsent() ? 0 : 1); i++) {
      sources.add(source(instruction, i));
    }
    destination = value == null ? null : destination(instruction, chip);
    masks.addAll(
        instruction.results().subList(value == null ? 0 : 1, instruction.results().size()));
  }

  @Override
  public void run(Wave wave) {
    long lanes = read(wave);
    long[] a = buffers[0];
    long[] b = buffers[1];
    long[] c = buffers[2];
    long[] results = buffers[3];
    long vcc = whereVcc == null ? 0 : wave.scalar(maskIn);
    long flags = 0;
    for (long left = lanes; left != 0; left &= left - 1) {
      int lane = Long.numberOfTrailingZeros(left);
      Operation operation = (vcc >> lane & 1) == 0 ? value : whereVcc;
      if (operation != null) {
        results[lane] = operation.apply(a[lane], b[lane], c[lane]);
      }
      if (flag != null) {
        flags |= flag.apply(a[lane], b[lane], c[lane]) << lane;
      }
    }
    if (destination != null) {
      destination.write(wave, lanes, results);
    }
    for (Operand mask : masks) {
      wave.set(mask, flags);
    }
  }

  /** Fills the buffers, and gives the lanes that take part. */
  private long read(Wave wave) {
    for (int i = 0; i < sources.size(); i++) {
      sources.get(i).read(wave, buffers[i]);
    }
    Opcode opcode = instruction.opcode();
    if (opcode == Vop3.V_MBCNT_LO_U32_B32 || opcode == Vop3.V_MBCNT_HI_U32_B32) {
      Arrays.setAll(buffers[2], lane -> lane);
    } else if (!maskIn.isAbsent() && whereVcc == null) {
      long mask = wave.scalar(maskIn);
      Arrays.setAll(buffers[2], lane -> mask >> lane & 1);
    }
    return instruction.form() == Form.DPP
        ? Exchanges.dpp(instruction, wave.exec(), buffers[0], sources.getFirst().value(wave, 0))
        : wave.exec();
  }

  private static Source source(Instruction instruction, int index) {
    Opcode opcode = instruction.opcode();
    Slot slot = opcode.operands().get(index);
    ValueType type = slot.type();
    boolean high = instruction.bit(Modifier.OPSEL, index) && type.bytes() == 2;
    boolean abs = instruction.bit(Modifier.ABS, index);
    if (opcode.has(Trait.MIX)) {
      type = instruction.bit(Modifier.OPSEL_HI, index) ? ValueType.F16 : ValueType.F32;
      high = type == ValueType.F16 && instruction.bit(Modifier.OPSEL, index);
      abs = instruction.bit(Modifier.NEG_HI, index);
    }
    int offset = high ? Short.SIZE : 0;
    int width = type.bytes() * Byte.SIZE;
    if (instruction.form() == Form.SDWA && slot.role() == Role.SOURCE) {
      Selection part = instruction.selection(index == 0 ? Modifier.SRC0_SEL : Modifier.SRC1_SEL);
      offset = part.offset() * Byte.SIZE;
      width = part.bytes() * Byte.SIZE;
    }
    boolean onlyMoves = opcode == Vop2.V_CNDMASK_B32 || opcode == Vop3.V_PACK_B32_F16;
    boolean classifies = opcode instanceof Vopc comparison && comparison.test() == Vopc.Test.CLASS;
    return new Source(
        instruction.operand(index),
        type,
        offset,
        width,
        instruction.bit(Modifier.SEXT, index),
        abs,
        instruction.bit(Modifier.NEG, index),
        !onlyMoves && !classifies);
  }

  private static Destination destination(Instruction instruction, Chip chip) {
    Opcode opcode = instruction.opcode();
    ValueType type = opcode.results().getFirst().type();
    Selection part = Selection.DWORD;
    int rest = Selection.PAD;
    if (instruction.form() == Form.SDWA) {
      part = instruction.selection(Modifier.DST_SEL);
      rest = instruction.get(Modifier.DST_UNUSED);
    } else if (opcode.keepsHalf(chip)) {
      boolean high = opcode.has(Trait.HIGH_HALF) || instruction.bit(Modifier.OPSEL, RESULT_BIT);
      part = high ? Selection.WORD_1 : Selection.WORD_0;
      rest = Selection.PRESERVE;
    }
    boolean clamp =
        instruction.has(Modifier.CLAMP) && (type.isFloat() || opcode.has(Trait.SATURATES));
    if (clamp && (type == ValueType.PF16 || type == ValueType.I64 || type == ValueType.U64)) {
      throw new Fault(Kind.UNSUPPORTED, "clamp on " + opcode.mnemonic());
    }
    int register = instruction.result(0).register().number();
    return new Destination(register, type, part, rest, clamp, instruction.get(Modifier.OMOD));
  }
}
