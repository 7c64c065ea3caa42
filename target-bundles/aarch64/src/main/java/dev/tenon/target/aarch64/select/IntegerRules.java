package dev.tenon.target.aarch64.select;

import static dev.tenon.target.aarch64.select.Draft.bits;
import static dev.tenon.target.aarch64.select.Draft.isNumber;
import static dev.tenon.target.aarch64.select.Draft.operand;
import static dev.tenon.target.aarch64.select.Draft.sizeOf;

import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.target.aarch64.asm.Alu;
import dev.tenon.target.aarch64.asm.Binary;
import dev.tenon.target.aarch64.asm.Multiply;
import dev.tenon.target.aarch64.asm.Register;
import dev.tenon.target.aarch64.asm.Shift;
import dev.tenon.target.aarch64.asm.Size;
import dev.tenon.target.aarch64.link.A64Linkage;
import org.jspecify.annotations.Nullable;

/** Sums, logic, products and quotients. */
final class IntegerRules {
  private IntegerRules() {}

  /** {@code add}, {@code sub} and {@code neg}. */
  static void sum(Draft draft, Instruction sum) {
    boolean adds = sum.op() == Op.ADD;
    Value left = sum.op() == Op.NEG ? null : sum.operand(0);
    Value right = sum.operand(sum.operandCount() - 1);
    boolean fuses = !draft.features().a53Mac() || sizeOf(sum) == Size.WORD;
    Instruction product = draft.near(right, Op.MUL);
    if (fuses && product != null) {
      product(draft, product, left, !adds);
    } else if (left == null) {
      ofOne(draft, Alu.SUB, right);
    } else if (fuses && adds && !isNumber(right) && draft.near(left, Op.MUL) != null) {
      product(draft, (Instruction) left, right, false);
    } else if (!adds
        || !(takesDifference(draft, left, right) || takesDifference(draft, right, left))) {
      define(draft, inputs(draft, adds ? Alu.ADD : Alu.SUB, left, right, adds));
    }
  }

  /**
   * Selects {@code ((x << k) - y) + z} as {@code (z - y) + (x << k)}, if the sum is of that form.
   * Only a right side can be shifted, and a product by 31 is such a difference.
   */
  private static boolean takesDifference(Draft draft, Value value, Value other) {
    Instruction difference = draft.near(value, Op.SUB);
    Instruction shift = difference == null ? null : draft.single(difference.operand(0), Op.SHL);
    int distance = shift == null ? Draft.NO_SHIFT : Draft.distance(shift, Op.SHL);
    if (difference == null || shift == null || distance == Draft.NO_SHIFT || isNumber(other)) {
      return false;
    }
    Size size = sizeOf(value);
    Slot shifted = draft.read(shift.operand(0));
    Slot subtracted = draft.read(difference.operand(1));
    Slot added = draft.read(other);
    define(
        draft,
        (asm, to) -> {
          asm.alu(Alu.SUB, size, A64Linkage.SCRATCH, added.register(), subtracted.register());
          asm.alu(Alu.ADD, size, to, A64Linkage.SCRATCH, shifted.register(), Shift.LSL, distance);
        });
    return true;
  }

  /** {@code and}, {@code or} and {@code xor}, which take in a complement of either input. */
  static void logic(Draft draft, Instruction logic) {
    Value left = logic.operand(0);
    Value right = logic.operand(1);
    if (logic.op() == Op.XOR && right.is(-1)) {
      ofOne(draft, Alu.ORN, left);
      return;
    }
    for (int side = 1; side >= 0; side--) {
      Value inverted = draft.complemented(logic.operand(side));
      if (inverted != null && !isNumber(right)) {
        Alu op = logic.op() == Op.AND ? Alu.BIC : logic.op() == Op.OR ? Alu.ORN : Alu.EON;
        define(draft, inputs(draft, op, logic.operand(1 - side), inverted, false));
        return;
      }
    }
    Alu op = logic.op() == Op.AND ? Alu.AND : logic.op() == Op.OR ? Alu.ORR : Alu.EOR;
    define(draft, inputs(draft, op, left, right, true));
  }

  /** Adds two inputs to the draft. If they commute, the one that folds goes on the right. */
  static SecondInput.Operation inputs(
      Draft draft, Alu op, Value left, Value right, boolean commute) {
    SecondInput second = SecondInput.of(draft, op, right);
    if (commute && !second.folds()) {
      SecondInput other = SecondInput.of(draft, op, left);
      if (other.folds()) {
        return other.after(draft, op, sizeOf(left), right);
      }
    }
    return second.after(draft, op, sizeOf(left), left);
  }

  /** The op with zero on its left. */
  private static void ofOne(Draft draft, Alu op, Value value) {
    SecondInput second = SecondInput.of(draft, op, value);
    if (second.isImmediate() || second.extend() != null) {
      second = new SecondInput(value, false, null, Shift.LSL, 0);
    }
    define(draft, second.after(draft, op, sizeOf(value), null));
  }

  private static void define(Draft draft, SecondInput.Operation operation) {
    Slot result = draft.def();
    draft.writes(out -> operation.write(out.asm(), result.register()));
  }

  /** {@code base ± product}, where null stands for a base of zero. */
  static void product(Draft draft, Instruction product, @Nullable Value base, boolean subtracts) {
    Value first = product.operand(0);
    Value second = product.operand(1);
    boolean words = first.is(Op.SEXT) && isSignedWord(second);
    Slot left = draft.read(words ? operand(first, 0) : first);
    Slot right = draft.read(words && second.is(Op.SEXT) ? operand(second, 0) : second);
    Source addend = base == null ? Source.ZERO : draft.readOrZero(base);
    Multiply op =
        words
            ? (subtracts ? Multiply.SMSUBL : Multiply.SMADDL)
            : (subtracts ? Multiply.MSUB : Multiply.MADD);
    Size size = sizeOf(product);
    define(
        draft,
        (asm, to) ->
            asm.multiply(op, size, to, left.register(), right.register(), addend.register()));
  }

  private static boolean isSignedWord(Value value) {
    return value.is(Op.SEXT)
        || (isNumber(value)
            ? bits(value) == (int) bits(value)
            : value.type().min() >= Integer.MIN_VALUE && value.type().max() <= Integer.MAX_VALUE);
  }

  static void highProduct(Draft draft, Instruction product, Binary ofLongs, Multiply ofInts) {
    if (sizeOf(product) == Size.DOUBLE) {
      binary(draft, product, ofLongs);
      return;
    }
    Slot left = draft.read(product.operand(0));
    Slot right = draft.read(product.operand(1));
    define(
        draft,
        (asm, to) -> {
          asm.multiply(ofInts, Size.DOUBLE, to, left.register(), right.register(), Register.ZR);
          asm.shift(Shift.LSR, Size.DOUBLE, to, to, Integer.SIZE);
        });
  }

  static void binary(Draft draft, Instruction root, Binary op) {
    Slot left = draft.read(root.operand(0));
    Slot right = draft.read(root.operand(1));
    define(draft, (asm, to) -> asm.binary(op, sizeOf(root), to, left.register(), right.register()));
  }
}
