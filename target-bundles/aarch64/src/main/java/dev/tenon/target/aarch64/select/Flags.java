package dev.tenon.target.aarch64.select;

import static dev.tenon.target.aarch64.select.Draft.bits;
import static dev.tenon.target.aarch64.select.Draft.isNumber;
import static dev.tenon.target.aarch64.select.Draft.isZero;
import static dev.tenon.target.aarch64.select.Draft.sizeOf;

import dev.tenon.codegen.emit.Label;
import dev.tenon.codegen.select.BranchTest;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.target.aarch64.asm.Alu;
import dev.tenon.target.aarch64.asm.Assembler;
import dev.tenon.target.aarch64.asm.ConditionCode;
import dev.tenon.target.aarch64.asm.Register;
import dev.tenon.target.aarch64.asm.Size;
import dev.tenon.target.aarch64.emit.Code;
import dev.tenon.target.aarch64.emit.Emitter;
import org.jspecify.annotations.Nullable;

/**
 * A truth value as flags. The flags do not survive from one machine instruction to the next, so
 * each branch, guard and select has its own copy of the comparison.
 *
 * @param compare sets the flags
 * @param condition holds if the value is true
 * @param shortcut a jump that needs no flags, or null
 */
record Flags(Code compare, ConditionCode condition, @Nullable Shortcut shortcut)
    implements BranchTest<Emitter> {
  /** Jumps if the comparison would make the condition hold. */
  interface Shortcut {
    void jump(Assembler asm, ConditionCode condition, Label target);
  }

  /** Adds to the draft the operands that it takes to test the value. */
  static Flags of(Draft draft, Value truth) {
    Value value = truth;
    boolean negate = false;
    while (value instanceof Instruction not && not.op() == Op.XOR && not.operand(1).is(1)) {
      value = not.operand(0);
      negate = !negate;
    }
    Flags flags;
    if (value instanceof Instruction compare && compare.op() == Op.CMP) {
      Condition condition = compare.attribute(Condition.class);
      Value left = compare.operand(0);
      Value right = compare.operand(1);
      flags =
          left.kind().isFloat()
              ? floats(draft, condition, left, right)
              : integers(draft, condition, left, right);
    } else {
      flags = withZero(draft, ConditionCode.NE, value);
    }
    return negate ? flags.negated() : flags;
  }

  @Override
  public Flags negated() {
    return new Flags(compare, condition.negated(), shortcut);
  }

  @Override
  public void jumpIfTrue(Emitter out, Label target) {
    if (shortcut != null) {
      shortcut.jump(out.asm(), condition, target);
    } else {
      compare.write(out);
      out.asm().jumpIf(condition, target);
    }
  }

  private static Flags integers(Draft draft, Condition condition, Value left, Value right) {
    ConditionCode code = onIntegers(condition);
    if (right.is(-1) && (code == ConditionCode.GT || code == ConditionCode.LE)) {
      return withZero(draft, code == ConditionCode.GT ? ConditionCode.GE : ConditionCode.LT, left);
    }
    if (isZero(right) && (isEquality(code) || isSign(code))) {
      return withZero(draft, code, left);
    }
    boolean swap =
        !SecondInput.of(draft, Alu.SUBS, right).folds()
            && SecondInput.of(draft, Alu.SUBS, left).folds();
    return swap
        ? after(
            IntegerRules.inputs(draft, Alu.SUBS, right, left, false),
            onIntegers(condition.swapped()))
        : after(IntegerRules.inputs(draft, Alu.SUBS, left, right, false), code);
  }

  /** For an equality or a test of the sign, {@code tst} sets the flags as a comparison would. */
  private static Flags withZero(Draft draft, ConditionCode code, Value value) {
    Size size = sizeOf(value);
    Instruction and = draft.single(value, Op.AND);
    if (and == null) {
      Slot tested = draft.read(value);
      Shortcut shortcut =
          isEquality(code)
              ? (asm, holds, to) ->
                  asm.jumpIfZero(holds == ConditionCode.EQ, size, tested.register(), to)
              : onBit(tested, size.bits() - 1);
      return new Flags(out -> out.asm().compare(size, tested.register(), 0), code, shortcut);
    }
    Value mask = and.operand(1);
    long ones = !isNumber(mask) ? 0 : size == Size.WORD ? bits(mask) & 0xFFFF_FFFFL : bits(mask);
    if (!isEquality(code) || Long.bitCount(ones) != 1) {
      return after(IntegerRules.inputs(draft, Alu.ANDS, and.operand(0), mask, true), code);
    }
    Slot tested = draft.read(and.operand(0));
    Code compare = out -> out.asm().alu(Alu.ANDS, size, Register.ZR, tested.register(), ones);
    return new Flags(compare, code, onBit(tested, Long.numberOfTrailingZeros(ones)));
  }

  /** "Not equal" and "less" say that the bit is set. */
  private static Shortcut onBit(Slot tested, int bit) {
    return (asm, holds, target) -> {
      boolean set = holds == ConditionCode.NE || holds == ConditionCode.LT;
      asm.jumpIfBit(set, tested.register(), bit, target);
    };
  }

  private static Flags after(SecondInput.Operation operation, ConditionCode code) {
    return new Flags(out -> operation.write(out.asm(), Register.ZR), code, null);
  }

  private static Flags floats(Draft draft, Condition condition, Value left, Value right) {
    Size size = sizeOf(left);
    Slot first = draft.use(left);
    Code compare;
    if (isZero(right)) {
      compare = out -> out.floats().compareWithZero(size, first.register());
    } else {
      Slot second = draft.use(right);
      compare = out -> out.floats().compare(size, first.register(), second.register());
    }
    return new Flags(compare, onFloats(condition), null);
  }

  private static boolean isEquality(ConditionCode code) {
    return code == ConditionCode.EQ || code == ConditionCode.NE;
  }

  private static boolean isSign(ConditionCode code) {
    return code == ConditionCode.LT || code == ConditionCode.GE;
  }

  private static ConditionCode onIntegers(Condition condition) {
    return switch (condition) {
      case EQ -> ConditionCode.EQ;
      case NE -> ConditionCode.NE;
      case LT -> ConditionCode.LT;
      case LE -> ConditionCode.LE;
      case GT -> ConditionCode.GT;
      case GE -> ConditionCode.GE;
      case ULT -> ConditionCode.LO;
      case ULE -> ConditionCode.LS;
      case UGT -> ConditionCode.HI;
      case UGE -> ConditionCode.HS;
    };
  }

  /** A NaN counts as less with a sign, and as higher without. */
  private static ConditionCode onFloats(Condition condition) {
    return switch (condition) {
      case LT -> ConditionCode.LO;
      case LE -> ConditionCode.LS;
      case ULT -> ConditionCode.LT;
      case ULE -> ConditionCode.LE;
      case EQ, NE, GT, GE, UGT, UGE -> onIntegers(condition);
    };
  }
}
