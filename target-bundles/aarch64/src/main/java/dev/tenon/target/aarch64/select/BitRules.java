package dev.tenon.target.aarch64.select;

import static dev.tenon.target.aarch64.link.A64Linkage.SCRATCH;
import static dev.tenon.target.aarch64.link.A64Linkage.VECTOR_SCRATCH;
import static dev.tenon.target.aarch64.select.Draft.NO_SHIFT;
import static dev.tenon.target.aarch64.select.Draft.bits;
import static dev.tenon.target.aarch64.select.Draft.distance;
import static dev.tenon.target.aarch64.select.Draft.isNumber;
import static dev.tenon.target.aarch64.select.Draft.operand;
import static dev.tenon.target.aarch64.select.Draft.sizeOf;

import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.target.aarch64.asm.Alu;
import dev.tenon.target.aarch64.asm.Arrangement;
import dev.tenon.target.aarch64.asm.Assembler;
import dev.tenon.target.aarch64.asm.BitField;
import dev.tenon.target.aarch64.asm.Neon;
import dev.tenon.target.aarch64.asm.Register;
import dev.tenon.target.aarch64.asm.Shift;
import dev.tenon.target.aarch64.asm.Size;
import dev.tenon.target.aarch64.asm.Unary;

/** Shifts, bit fields, extensions and counts of bits. */
final class BitRules {
  private BitRules() {}

  static void shift(Draft draft, Instruction root, Shift shift) {
    Size size = sizeOf(root);
    int distance = distance(root, root.op());
    if (distance == NO_SHIFT) {
      Slot input = draft.read(root.operand(0));
      Slot count = draft.read(unmasked(root.operand(1), size));
      Slot result = draft.def();
      draft.writes(
          out ->
              out.asm().shift(shift, size, result.register(), input.register(), count.register()));
    } else if (shift == Shift.LSL) {
      shiftLeft(draft, root.operand(0), distance);
    } else {
      shiftRight(draft, root.operand(0), shift, distance);
    }
  }

  /** {@code (x & mask) << k} and {@code sext(x) << k} insert a field. */
  private static void shiftLeft(Draft draft, Value value, int distance) {
    int room = value.kind().bits() - distance;
    int masked = draft.single(value, Op.AND) == null ? 0 : lowOnes(operand(value, 1), 0);
    if (value.is(Op.SEXT)) {
      field(draft, BitField.SBFIZ, operand(value, 0), distance, Math.min(room, Integer.SIZE));
    } else if (masked > 0) {
      field(draft, BitField.UBFIZ, operand(value, 0), distance, Math.min(room, masked));
    } else {
      field(draft, BitField.UBFIZ, value, distance, room);
    }
  }

  /** {@code x << j >> k} and {@code (x & mask) >>> k} extract a field. */
  private static void shiftRight(Draft draft, Value value, Shift shift, int distance) {
    BitField op = shift == Shift.ASR ? BitField.SBFX : BitField.UBFX;
    int width = value.kind().bits() - distance;
    int up = draft.single(value, Op.SHL) == null ? NO_SHIFT : distance(value, Op.SHL);
    int masked = draft.single(value, Op.AND) == null ? 0 : lowOnes(operand(value, 1), distance);
    if (up != NO_SHIFT && up <= distance) {
      field(draft, op, operand(value, 0), distance - up, width);
    } else if (masked > 0 && masked < width) {
      field(draft, BitField.UBFX, operand(value, 0), distance, masked);
    } else {
      field(draft, op, value, distance, width);
    }
  }

  /** Selects {@code x >> k & mask} as one instruction, if the conjunction is of that form. */
  static boolean masksShift(Draft draft, Instruction and) {
    Value shifted = and.operand(0);
    int width = lowOnes(and.operand(1), 0);
    int distance = Math.max(distance(shifted, Op.USHR), distance(shifted, Op.SHR));
    if (width == 0 || distance == NO_SHIFT || distance + width > and.kind().bits()) {
      return false;
    }
    field(draft, BitField.UBFX, operand(shifted, 0), distance, width);
    return true;
  }

  /** How many ones a constant has above so many bits, if they start there and are one run. */
  private static int lowOnes(Value mask, int skipped) {
    long ones = isNumber(mask) ? bits(mask) >> skipped : 0;
    return ones > 0 && (ones & (ones + 1)) == 0 ? Long.bitCount(ones) : 0;
  }

  private static void field(Draft draft, BitField op, Value value, int position, int width) {
    Size size = sizeOf(draft.root());
    Slot input = draft.read(value);
    Slot result = draft.def();
    draft.writes(
        out -> out.asm().bitField(op, size, result.register(), input.register(), position, width));
  }

  /** The instructions take a count modulo the width anyway. */
  private static Value unmasked(Value count, Size size) {
    int needed = size.bits() - 1;
    return count.is(Op.AND)
            && isNumber(operand(count, 1))
            && (bits(operand(count, 1)) & needed) == needed
        ? operand(count, 0)
        : count;
  }

  /** The processor rotates only to the right. */
  static void rotate(Draft draft, Instruction root) {
    Size size = sizeOf(root);
    int distance = distance(root, Op.ROTATE_LEFT);
    Slot input = draft.read(root.operand(0));
    if (distance != NO_SHIFT) {
      int back = -distance & (size.bits() - 1);
      Slot result = draft.def();
      draft.writes(
          out -> out.asm().shift(Shift.ROR, size, result.register(), input.register(), back));
      return;
    }
    Value given = unmasked(root.operand(1), size);
    boolean negated = given.is(Op.NEG);
    Slot count = draft.read(negated ? operand(given, 0) : given);
    Slot result = draft.def();
    draft.writes(
        out -> {
          if (!negated) {
            out.asm().alu(Alu.SUB, Size.WORD, SCRATCH, Register.ZR, count.register());
          }
          Register back = negated ? count.register() : SCRATCH;
          out.asm().shift(Shift.ROR, size, result.register(), input.register(), back);
        });
  }

  /** Each op works on the result of the one before. */
  static void unary(Draft draft, Value value, Unary... ops) {
    Slot input = draft.read(value);
    Slot result = draft.def();
    draft.writes(
        out -> {
          Register from = input.register();
          for (Unary op : ops) {
            out.asm().unary(op, sizeOf(value), result.register(), from);
            from = result.register();
          }
        });
  }

  /** Only vectors can count their bits. */
  static void count(Draft draft, Value value) {
    Arrangement bytes = Arrangement.of(Size.BYTE, Long.BYTES);
    Slot input = draft.read(value);
    Slot result = draft.def();
    draft.writes(
        out -> {
          out.floats().moveBits(sizeOf(value), VECTOR_SCRATCH, input.register());
          out.neon().unary(Neon.CNT, bytes, VECTOR_SCRATCH, VECTOR_SCRATCH);
          out.neon().unary(Neon.ADDV, bytes, VECTOR_SCRATCH, VECTOR_SCRATCH);
          out.floats().moveBits(Size.WORD, result.register(), VECTOR_SCRATCH);
        });
  }

  static void extend(Draft draft, Value value, Storage storage) {
    Slot input = draft.read(value);
    Slot result = draft.def();
    draft.writes(out -> extend(out.asm(), storage, result.register(), input.register()));
  }

  /** Makes an int of the low bytes of a register, which hold such storage. */
  static void extend(Assembler asm, Storage storage, Register to, Register from) {
    if (storage == Storage.INT) {
      asm.move(Size.WORD, to, from);
    } else {
      BitField op = MemoryRules.isSigned(storage) ? BitField.SBFX : BitField.UBFX;
      asm.bitField(op, Size.WORD, to, from, 0, storage.bytes() * Byte.SIZE);
    }
  }

  static void widen(Draft draft, Value value) {
    field(draft, BitField.SBFX, value, 0, Integer.SIZE);
  }

  static void truncate(Draft draft, Value value) {
    boolean clean = value.type().min() >= 0 && value.type().max() <= 0xFFFF_FFFFL;
    if (clean && draft.selection().uses().isSingle(value)) {
      draft.retype(value);
    } else {
      extend(draft, value, Storage.INT);
    }
  }
}
