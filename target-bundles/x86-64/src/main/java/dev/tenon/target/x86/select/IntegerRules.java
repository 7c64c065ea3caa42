package dev.tenon.target.x86.select;

import static dev.tenon.target.x86.link.X86Linkage.SCRATCH;
import static dev.tenon.target.x86.select.Draft.immediate;
import static dev.tenon.target.x86.select.Draft.isImmediate;
import static dev.tenon.target.x86.select.Draft.sizeOf;

import dev.tenon.ir.Access;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.target.x86.asm.Address;
import dev.tenon.target.x86.asm.Alu;
import dev.tenon.target.x86.asm.Assembler;
import dev.tenon.target.x86.asm.Bmi;
import dev.tenon.target.x86.asm.Compute;
import dev.tenon.target.x86.asm.Condition;
import dev.tenon.target.x86.asm.Register;
import dev.tenon.target.x86.asm.Shift;
import dev.tenon.target.x86.asm.Size;
import dev.tenon.target.x86.asm.Unary;
import org.jspecify.annotations.Nullable;

/** Integer arithmetic, logic, shifts and changes of width. */
final class IntegerRules {
  private IntegerRules() {}

  /** Whether the instruction widens an int by adding zeros, as it does for one that is >= 0. */
  static boolean isZeroExtension(Instruction instruction) {
    return instruction.op() == Op.ZEXT
        || (instruction.op() == Op.SEXT
            && (instruction.type().min() >= 0 || instruction.operand(0).type().min() >= 0));
  }

  /** The two-operand instruction for an op, or null if there is none. */
  static @Nullable Alu aluOf(Op op) {
    return switch (op) {
      case ADD -> Alu.ADD;
      case SUB -> Alu.SUB;
      case AND -> Alu.AND;
      case OR -> Alu.OR;
      case XOR -> Alu.XOR;
      default -> null;
    };
  }

  /** Whether a commutative op must exchange its operands to take one of them from memory. */
  static boolean prefersSwapped(Draft draft, Instruction binary) {
    Value left = binary.operand(0);
    Value right = binary.operand(1);
    return binary.op().isCommutative()
        && !(right instanceof Constant)
        && draft.foldsLoad(left)
        && !draft.foldsLoad(right);
  }

  /** {@code add}, {@code sub}, {@code mul}, {@code and}, {@code or} and {@code xor}. */
  static void binary(Draft draft, Instruction binary) {
    boolean swap = prefersSwapped(draft, binary);
    Value left = binary.operand(swap ? 1 : 0);
    Value right = binary.operand(swap ? 0 : 1);
    Size size = sizeOf(binary);
    switch (binary.op()) {
      case ADD -> add(draft, size, left, right);
      case SUB -> inPlace(draft, Alu.SUB, size, left, right);
      case MUL -> multiply(draft, size, left, right);
      case AND -> and(draft, size, left, right);
      case OR -> inPlace(draft, Alu.OR, size, left, right);
      default -> inPlace(draft, Alu.XOR, size, left, right);
    }
  }

  private static void inPlace(Draft draft, Alu op, Size size, Value left, Value right) {
    Slot target = draft.useLow(left);
    if (isImmediate(right)) {
      draft.writes(out -> out.asm().alu(op, size, target.register(), immediate(right)));
    } else {
      Source source = draft.any(right);
      draft.mayCommute(target, source);
      draft.writes(out -> out.asm().alu(op, size, target.register(), source.resolve(out)));
    }
    draft.defReusing(target);
  }

  /** A sum needs no copy of an input that lives on, since {@code lea} has a destination. */
  private static void add(Draft draft, Size size, Value left, Value right) {
    if (draft.foldsLoad(right)) {
      inPlace(draft, Alu.ADD, size, left, right);
      return;
    }
    Addressing sum = Addressing.sum(draft, left, right);
    Slot result = draft.def();
    draft.writes(out -> writeSum(out.asm(), size, result.register(), sum.resolve(out)));
  }

  private static void writeSum(Assembler asm, Size size, Register result, Address sum) {
    Register base = sum.base();
    Register index = sum.index();
    boolean twoRegisters = sum.shift() == 0 && sum.displacement() == 0;
    if (index == null && base == result) {
      asm.alu(Alu.ADD, size, result, sum.displacement());
    } else if (base != null && index != null && twoRegisters && sum.uses(result)) {
      asm.alu(Alu.ADD, size, result, base == result ? index : base);
    } else {
      asm.compute(Compute.LEA, size, result, sum);
    }
  }

  private static void multiply(Draft draft, Size size, Value left, Value right) {
    if (isImmediate(right)) {
      Source input = draft.any(left);
      Slot result = draft.def();
      draft.writes(
          out -> out.asm().multiply(size, result.register(), input.resolve(out), immediate(right)));
    } else {
      Slot target = draft.use(left);
      Source source = draft.any(right);
      draft.mayCommute(target, source);
      draft.defReusing(target);
      draft.writes(
          out -> out.asm().compute(Compute.IMUL, size, target.register(), source.resolve(out)));
    }
  }

  private static void and(Draft draft, Size size, Value left, Value right) {
    if (right.is(0xFF)) {
      extend(draft, Compute.MOVZX_BYTE, Size.BYTE, left);
    } else if (right.is(0xFFFF)) {
      extend(draft, Compute.MOVZX_WORD, Size.WORD, left);
    } else if (right.is(0xFFFF_FFFFL)) {
      truncate(draft, left);
    } else if (!andNot(draft, size, left, right)
        && !andNot(draft, size, right, left)
        && !lowestBit(draft, size, left, right)
        && !lowestBit(draft, size, right, left)) {
      inPlace(draft, Alu.AND, size, left, right);
    }
  }

  /** Selects {@code x & -x} or {@code x & (x - 1)} as one instruction. */
  private static boolean lowestBit(Draft draft, Size size, Value x, Value other) {
    boolean keep = other.is(Op.NEG);
    Instruction step = draft.single(other, keep ? Op.NEG : Op.ADD);
    if (!draft.features().bmi1()
        || step == null
        || step.operand(0) != x
        || !(keep || step.operand(1).is(-1))) {
      return false;
    }
    Slot input = draft.useLow(x);
    Slot result = draft.def();
    draft.writes(out -> out.asm().lowestBit(keep, size, result.register(), input.register()));
    return true;
  }

  /** Selects {@code kept & ~x} as one instruction if {@code other} is such a complement. */
  private static boolean andNot(Draft draft, Size size, Value kept, Value other) {
    Instruction not = draft.single(other, Op.XOR);
    if (!draft.features().bmi1() || not == null || !not.operand(1).is(-1) || isImmediate(kept)) {
      return false;
    }
    bmi(draft, Bmi.ANDN, size, kept, not.operand(0));
    return true;
  }

  private static void bmi(Draft draft, Bmi op, Size size, Value source, Value other) {
    Source first = draft.any(source);
    Slot second = draft.use(other);
    Slot result = draft.def();
    draft.writes(
        out -> out.asm().bmi(op, size, result.register(), first.resolve(out), second.register()));
  }

  /** Shifts and rotations. The processor takes the count modulo the width, as Java does. */
  static void shift(Draft draft, Instruction shift, Shift op, @Nullable Bmi threeOperand) {
    Size size = sizeOf(shift);
    Value count = shift.operand(1);
    boolean bmi2 = draft.features().bmi2();
    if (bmi2 && threeOperand != null && !isImmediate(count)) {
      bmi(draft, threeOperand, size, shift.operand(0), count);
    } else if (bmi2 && op == Shift.ROL && isImmediate(count)) {
      rotateRight(draft, size, shift.operand(0), -immediate(count) & (size.bits() - 1));
    } else {
      Slot target = draft.use(shift.operand(0));
      if (isImmediate(count)) {
        int bits = immediate(count) & (size.bits() - 1);
        draft.writes(out -> out.asm().shift(op, size, target.register(), bits));
      } else {
        draft.useFixed(count, Register.RCX);
        draft.writes(out -> out.asm().shiftByCl(op, size, target.register()));
      }
      draft.defReusing(target);
    }
  }

  /** Needs BMI2. */
  static void rotateRight(Draft draft, Size size, Value value, int count) {
    Source input = draft.any(value);
    Slot result = draft.def();
    draft.writes(out -> out.asm().rotateRight(size, result.register(), input.resolve(out), count));
  }

  /** {@code neg}, {@code abs} and {@code reverse_bytes}. */
  static void unary(Draft draft, Instruction unary) {
    Size size = sizeOf(unary);
    Slot target = draft.use(unary.operand(0));
    draft.defReusing(target);
    draft.writes(
        out -> {
          Assembler asm = out.asm();
          switch (unary.op()) {
            case NEG -> asm.unary(Unary.NEG, size, target.register());
            case ABS -> {
              asm.alu(Alu.MOV, size, SCRATCH, target.register());
              asm.unary(Unary.NEG, size, SCRATCH);
              asm.moveIf(Condition.NO_SIGN, size, target.register(), SCRATCH);
            }
            default -> asm.swapBytes(size, target.register());
          }
        });
  }

  /** {@code min} or {@code max}: the right operand wins if the left compares to it like this. */
  static void extremum(Draft draft, Instruction extremum, Condition replaces) {
    Size size = sizeOf(extremum);
    Slot target = draft.use(extremum.operand(0));
    Slot other = draft.useAny(extremum.operand(1));
    draft.mayCommute(target, other);
    draft.defReusing(target);
    draft.writes(
        out -> {
          out.asm().alu(Alu.CMP, size, target.register(), other.resolve(out));
          out.asm().moveIf(replaces, size, target.register(), other.resolve(out));
        });
  }

  /** Counts the ones, or the leading or trailing zeros. */
  static void count(Draft draft, Compute op, Value value) {
    Source source = draft.any(value);
    Slot result = draft.def();
    draft.writes(
        out -> {
          Register register = result.register();
          if (!draft.reads(register)) {
            // Many Intel processors wait for the old value of the result.
            out.asm().alu(Alu.XOR, Size.DWORD, register, register);
          }
          out.asm().compute(op, sizeOf(value), register, source.resolve(out));
        });
  }

  /** An instruction that computes the result from one source. */
  static void compute(Draft draft, Compute op, Size size, Source source) {
    Slot result = draft.def();
    draft.writes(out -> out.asm().compute(op, size, result.register(), source.resolve(out)));
  }

  /** Extends the low byte or word of a value to 32 bits. */
  static void extend(Draft draft, Compute op, Size from, Value value) {
    compute(draft, op, Size.DWORD, draft.low(value, from));
  }

  /** {@code sext} and {@code zext}. */
  static void widen(Draft draft, Instruction widen) {
    Value value = widen.operand(0);
    Instruction load = draft.selection().foldableLoad(value);
    Storage storage = load == null ? Storage.INT : load.attribute(Access.class).storage();
    if (widen.op() == Op.SEXT && (storage == Storage.BYTE || storage == Storage.SHORT)) {
      Compute op = storage == Storage.BYTE ? Compute.MOVSX_BYTE : Compute.MOVSX_WORD;
      compute(draft, op, Size.QWORD, draft.low(value, Size.ofBytes(storage.bytes())));
    } else if (!isZeroExtension(widen)) {
      compute(draft, Compute.MOVSX_DWORD, Size.QWORD, draft.any(value));
    } else if (draft.foldsLoad(value)) {
      truncate(draft, value);
    } else {
      retype(draft, value);
    }
  }

  /** The low 32 bits of a value. */
  static void truncate(Draft draft, Value value) {
    Source source = draft.low(value, Size.DWORD);
    Slot result = draft.def();
    draft.writes(out -> out.asm().alu(Alu.MOV, Size.DWORD, result.register(), source.resolve(out)));
  }

  /** The same register under another type, which takes no code. */
  static void retype(Draft draft, Value value) {
    draft.defReusing(draft.use(value));
  }
}
