package dev.tenon.target.aarch64.select;

import static dev.tenon.target.aarch64.select.Draft.NO_SHIFT;
import static dev.tenon.target.aarch64.select.Draft.bits;
import static dev.tenon.target.aarch64.select.Draft.distance;
import static dev.tenon.target.aarch64.select.Draft.isNumber;
import static dev.tenon.target.aarch64.select.Draft.operand;

import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.target.aarch64.asm.Alu;
import dev.tenon.target.aarch64.asm.Assembler;
import dev.tenon.target.aarch64.asm.Extend;
import dev.tenon.target.aarch64.asm.Register;
import dev.tenon.target.aarch64.asm.Shift;
import dev.tenon.target.aarch64.asm.Size;
import org.jspecify.annotations.Nullable;

/**
 * The right side of a sum, a comparison or a logical instruction: an immediate, or a register that
 * is shifted or extended on its way.
 *
 * @param value what is read, or the immediate
 * @param extend how it is extended before it is shifted to the left, or null
 */
record SecondInput(
    Value value, boolean isImmediate, @Nullable Extend extend, Shift shift, int amount) {
  /** Up to this distance a shift to the left costs a sum nothing, and goes with an extension. */
  private static final int FREE_SHIFT = 4;

  /** As much of the value as the op can take in. */
  static SecondInput of(Draft draft, Alu op, Value value) {
    if (isNumber(value)) {
      return new SecondInput(value, op.takes(Draft.sizeOf(value), bits(value)), null, Shift.LSL, 0);
    }
    int left = distance(value, Op.SHL);
    boolean free = op.isSum() && left != NO_SHIFT && left <= FREE_SHIFT;
    if (!free && !draft.selection().uses().isSingle(value)) {
      return shifted(value, Shift.LSL, 0);
    }
    Value unshifted = free ? operand(value, 0) : value;
    Extend extend = op.isSum() ? extension(unshifted) : null;
    if (extend != null && !draft.selection().isNeeded(unshifted)) {
      return new SecondInput(operand(unshifted, 0), false, extend, Shift.LSL, free ? left : 0);
    }
    int rotation = op.isSum() ? NO_SHIFT : distance(value, Op.ROTATE_LEFT);
    if (left != NO_SHIFT) {
      return shifted(operand(value, 0), Shift.LSL, left);
    } else if (distance(value, Op.USHR) != NO_SHIFT) {
      return shifted(operand(value, 0), Shift.LSR, distance(value, Op.USHR));
    } else if (distance(value, Op.SHR) != NO_SHIFT) {
      return shifted(operand(value, 0), Shift.ASR, distance(value, Op.SHR));
    } else if (rotation != NO_SHIFT) {
      return shifted(operand(value, 0), Shift.ROR, -rotation & (value.kind().bits() - 1));
    }
    return shifted(value, Shift.LSL, 0);
  }

  /** Whether it spares an instruction or a register. */
  boolean folds() {
    return isImmediate || extend != null || amount != 0;
  }

  /**
   * Adds the inputs of an instruction to the draft.
   *
   * @param first the left side; null for zero
   */
  Operation after(Draft draft, Alu op, Size size, @Nullable Value first) {
    // These two forms would read the stack pointer for the zero register.
    boolean plain = !isImmediate && extend == null;
    if (first == null && !plain) {
      throw new IllegalArgumentException("this form has no zero register");
    }
    Source left = first == null ? Source.ZERO : plain ? draft.readOrZero(first) : draft.read(first);
    if (isImmediate) {
      return (asm, to) -> asm.alu(op, size, to, left.register(), bits(value));
    }
    Slot right = draft.read(value);
    if (extend != null) {
      return (asm, to) -> asm.alu(op, size, to, left.register(), right.register(), extend, amount);
    }
    return (asm, to) -> asm.alu(op, size, to, left.register(), right.register(), shift, amount);
  }

  /** An instruction whose inputs are chosen. */
  interface Operation {
    void write(Assembler asm, Register to);
  }

  private static SecondInput shifted(Value value, Shift shift, int amount) {
    return new SecondInput(value, false, null, shift, amount);
  }

  private static @Nullable Extend extension(Value value) {
    if (!(value instanceof Instruction step)) {
      return null;
    }
    return switch (step.op()) {
      case SEXT -> Extend.SXTW;
      case SEXT16 -> Extend.SXTH;
      case SEXT8 -> Extend.SXTB;
      case AND ->
          step.operand(1).is(0xFF)
              ? Extend.UXTB
              : step.operand(1).is(0xFFFF)
                  ? Extend.UXTH
                  : step.operand(1).is(0xFFFF_FFFFL) ? Extend.UXTW : null;
      default -> null;
    };
  }
}
