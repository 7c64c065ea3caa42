package dev.tenon.target.gcnvalidator;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Form;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.mir.Selection;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Pseudo;
import dev.tenon.target.gcnisa.op.Role;
import dev.tenon.target.gcnisa.op.Trait;
import dev.tenon.target.gcnisa.op.Vop1;
import java.util.List;
import java.util.Optional;

/** Which bytes of its registers an instruction reads and writes. */
final class Placement {
  /** Bytes by their {@link Register#address}, up to but without the end. */
  record Span(int start, int end) {
    static Span of(Operand operand) {
      int start = operand.register().address();
      return new Span(start, Math.min(start + operand.bytes(), Register.COUNT * 4));
    }
  }

  private static final List<Opcode> BYTE_CONVERSIONS =
      List.of(
          Vop1.V_CVT_F32_UBYTE0,
          Vop1.V_CVT_F32_UBYTE1,
          Vop1.V_CVT_F32_UBYTE2,
          Vop1.V_CVT_F32_UBYTE3);

  private Placement() {}

  /** Whether the instruction finds an operand at the byte where it is. */
  static boolean reads(Instruction instruction, int index) {
    Operand operand = instruction.operand(index);
    Opcode opcode = instruction.opcode();
    int at = operand.register().byteOffset();
    if (opcode.format() == Format.PSEUDO) {
      return opcode == Pseudo.P_AS_UNIFORM ? at == 0 : isOnStride(operand);
    }
    Role role = opcode.operands().get(index).role();
    if (operand.bytes() >= 4) {
      return at == 0;
    }
    if (role == Role.TIED) {
      return true; // It is where the result is.
    }
    if (role != Role.SOURCE) {
      return at == (role == Role.DATA && opcode.has(Trait.HIGH_HALF) ? 2 : 0);
    }
    if (instruction.form() == Form.SDWA) {
      return placed(instruction, index == 0 ? Modifier.SRC0_SEL : Modifier.SRC1_SEL, at)
          .isPresent();
    }
    int converted = BYTE_CONVERSIONS.indexOf(opcode);
    if (converted >= 0) {
      return at <= converted && converted < at + operand.bytes();
    }
    boolean high = instruction.bit(Modifier.OPSEL, index);
    return at == (high ? 2 : 0)
        && (!opcode.has(Trait.PACKED) || instruction.bit(Modifier.OPSEL_HI, index) == high);
  }

  /** Whether the instruction puts a result at the byte where it is. */
  static boolean writes(Instruction instruction, Operand result) {
    int at = result.register().byteOffset();
    if (instruction.format() == Format.PSEUDO) {
      return isOnStride(result);
    }
    if (result.bytes() >= 4) {
      // Bare registers name the dword, as decoded code does. A value must be where the bits go.
      return at == 0 && !(result.isTemp() && result.isVgpr() && writesHigh(instruction));
    }
    return instruction.form() == Form.SDWA
        ? placed(instruction, Modifier.DST_SEL, at).isPresent()
        : at == (writesHigh(instruction) ? 2 : 0);
  }

  /** The bytes that change when a result is written, which may be more than its own. */
  static Span written(Instruction instruction, Operand result, Chip chip) {
    Span own = Span.of(result);
    if (instruction.format() == Format.PSEUDO || result.bytes() >= 4) {
      return own;
    }
    int dword = own.start() & ~3;
    if (instruction.form() == Form.SDWA
        && instruction.get(Modifier.DST_UNUSED) == Selection.PRESERVE) {
      return placed(instruction, Modifier.DST_SEL, own.start() - dword)
          .map(it -> new Span(dword + it.offset(), dword + it.offset() + it.bytes()))
          .orElse(own);
    }
    if (instruction.form() != Form.SDWA && instruction.opcode().keepsHalf(chip)) {
      int half = dword + (writesHigh(instruction) ? 2 : 0);
      return new Span(half, half + 2);
    }
    return new Span(dword, dword + 4);
  }

  private static boolean writesHigh(Instruction instruction) {
    return instruction.opcode().has(Trait.HIGH_HALF)
        || (instruction.isVop3() && instruction.bit(Modifier.OPSEL, 3));
  }

  private static Optional<Selection> placed(Instruction instruction, Modifier modifier, int at) {
    Selection selection = instruction.selection(modifier);
    return Selection.of(at + selection.offset(), selection.bytes());
  }

  /** Whole dwords start on a dword, and an even number of bytes on an even byte. */
  private static boolean isOnStride(Operand value) {
    return value.register().byteOffset() % Math.min(4, Integer.lowestOneBit(value.bytes())) == 0;
  }
}
