package dev.tenon.target.x86.select;

import static dev.tenon.target.x86.select.Draft.immediate;
import static dev.tenon.target.x86.select.Draft.isImmediate;

import dev.tenon.codegen.emit.Label;
import dev.tenon.codegen.select.BranchTest;
import dev.tenon.codegen.select.Uses;
import dev.tenon.ir.Access;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.target.x86.asm.Alu;
import dev.tenon.target.x86.asm.Assembler;
import dev.tenon.target.x86.asm.Condition;
import dev.tenon.target.x86.asm.Operand;
import dev.tenon.target.x86.asm.Register;
import dev.tenon.target.x86.asm.Size;
import dev.tenon.target.x86.asm.Sse;
import dev.tenon.target.x86.emit.Code;
import dev.tenon.target.x86.emit.Emitter;
import org.jspecify.annotations.Nullable;

/**
 * A truth value as flags. The flags do not survive from one machine instruction to the next, so
 * each branch, guard and select has its own copy of the comparison.
 *
 * @param compare sets the flags
 * @param condition holds if the value is true
 * @param floatEquality whether the parity flag, which a NaN sets, also means "not equal"
 */
record Flags(Code compare, Condition condition, boolean floatEquality)
    implements BranchTest<Emitter> {
  /** Adds to the draft the operands that it takes to test the value. */
  static Flags of(Draft draft, Value truth) {
    Uses uses = draft.selection().uses();
    Value value = truth;
    boolean negate = false;
    // A load can be folded only if this is the one place where the comparison is written.
    boolean sole = draft.isRoot(value) || uses.isSingle(value);
    while (value instanceof Instruction not && not.op() == Op.XOR && not.operand(1).is(1)) {
      value = not.operand(0);
      negate = !negate;
      sole &= uses.isSingle(value);
    }
    Flags flags;
    if (value instanceof Instruction compare && compare.op() == Op.CMP) {
      Relation relation = Relation.of(compare);
      flags =
          relation.left().kind().isFloat()
              ? floats(draft, relation, sole)
              : integers(draft, relation, sole);
    } else {
      flags = withImmediate(draft.useAny(value), Size.DWORD, 0, Condition.NOT_EQUAL);
    }
    return negate ? flags.negated() : flags;
  }

  @Override
  public Flags negated() {
    return new Flags(compare, condition.negated(), floatEquality);
  }

  @Override
  public void jumpIfTrue(Emitter out, Label target) {
    Assembler asm = out.asm();
    compare.write(out);
    if (!floatEquality) {
      asm.jumpIf(condition, target);
    } else if (condition == Condition.NOT_EQUAL) {
      asm.jumpIf(Condition.PARITY, target);
      asm.jumpIf(condition, target);
    } else {
      Label unordered = new Label();
      asm.jumpIf(Condition.PARITY, unordered);
      asm.jumpIf(condition, target);
      out.bind(unordered);
    }
  }

  private static Flags integers(Draft draft, Relation given, boolean sole) {
    boolean equality = given.isEquality();
    Code swap = sole && equality && !draft.selects(Op.SELECT) ? swap(draft, given) : null;
    if (swap != null) {
      return new Flags(swap, given.onIntegers(), false);
    }
    boolean memoryLast = !isImmediate(given.right()) && sole && draft.foldsLoad(given.left());
    Relation relation = memoryLast ? given.swapped() : given;
    Value left = relation.left();
    Value right = relation.right();
    Size size = Draft.sizeOf(left);
    Condition condition = relation.onIntegers();
    if (!isImmediate(right)) {
      return withRegister(Alu.CMP, size, draft.useLow(left), source(draft, right, sole), condition);
    }
    Instruction bits = sole && equality && right.is(0) ? draft.single(left, Op.MASK_TO_BITS) : null;
    Code none = bits == null ? null : MaskRules.testForNone(draft, bits.operand(0));
    if (none != null) {
      return new Flags(none, condition, false);
    }
    Instruction and = right.is(0) ? draft.single(left, Op.AND) : null;
    if (and != null) {
      return masked(draft, and, condition, sole);
    }
    // x >>> k is zero if the bits from k on are, and an immediate's sign stands for the upper half.
    Instruction shift = equality && right.is(0) ? draft.single(left, Op.USHR) : null;
    if (shift != null && isImmediate(shift.operand(1))) {
      int distance = immediate(shift.operand(1)) & (size.bits() - 1);
      if (distance < Integer.SIZE) {
        return withMask(source(draft, shift.operand(0), sole), size, -1 << distance, condition);
      }
    }
    Instruction load = sole ? draft.selection().foldableLoad(left) : null;
    if (load != null && holds(load.attribute(Access.class).storage(), immediate(right))) {
      Storage storage = load.attribute(Access.class).storage();
      boolean unsigned = storage == Storage.BOOLEAN || storage == Storage.CHAR;
      return withImmediate(
          Addressing.of(draft, load),
          Size.ofBytes(storage.bytes()),
          immediate(right),
          unsigned ? relation.onUnsigned() : condition);
    }
    return withImmediate(draft.useAny(draft.untruncated(left)), size, immediate(right), condition);
  }

  /** {@code cmpxchg} leaves the flags of comparing what it found with what it expected. */
  private static @Nullable Code swap(Draft draft, Relation equality) {
    Instruction swap = draft.selection().absorbSwap(equality.left(), equality.right());
    if (swap == null) {
      swap = draft.selection().absorbSwap(equality.right(), equality.left());
    }
    if (swap == null) {
      return null;
    }
    draft.clobber(Register.RAX);
    return MemoryRules.swapCode(draft, swap);
  }

  /** Whether the number can be compared with such storage at the storage's own width. */
  private static boolean holds(Storage storage, int number) {
    Type range = Type.of(storage);
    return storage.bytes() >= Integer.BYTES || (number >= range.min() && number <= range.max());
  }

  /** {@code test} leaves the flags just as comparing the conjunction with zero would. */
  private static Flags masked(Draft draft, Instruction and, Condition condition, boolean sole) {
    Size size = Draft.sizeOf(and);
    Source bits = source(draft, and.operand(0), sole);
    Value mask = and.operand(1);
    if (!isImmediate(mask)) {
      return withRegister(Alu.TEST, size, draft.use(mask), bits, condition);
    }
    return withMask(bits, size, immediate(mask), condition);
  }

  private static Flags withMask(Source bits, Size size, int mask, Condition condition) {
    Code compare = out -> out.asm().alu(Alu.TEST, size, bits.resolve(out), mask);
    return new Flags(compare, condition, false);
  }

  private static Flags withRegister(Alu op, Size size, Slot left, Source right, Condition holds) {
    Code compare = out -> out.asm().alu(op, size, left.register(), right.resolve(out));
    return new Flags(compare, holds, false);
  }

  private static Flags withImmediate(Source left, Size size, int right, Condition condition) {
    Code compare =
        out -> {
          Operand operand = left.resolve(out);
          if (right == 0 && operand instanceof Register register) {
            out.asm().alu(Alu.TEST, size, register, register);
          } else {
            out.asm().alu(Alu.CMP, size, operand, right);
          }
        };
    return new Flags(compare, condition, false);
  }

  private static Flags floats(Draft draft, Relation given, boolean sole) {
    Relation relation = given.suitsFloats() ? given : given.swapped();
    Sse op = FloatRules.choose(relation.left(), Sse.UCOMISS, Sse.UCOMISD);
    Condition condition = relation.onUnsigned();
    boolean equality = relation.isEquality();
    Slot left = draft.use(relation.left());
    if (equality && relation.left() == relation.right()) {
      Code compare = out -> out.asm().sse(op, left.register(), left.register());
      return new Flags(
          compare, condition == Condition.EQUAL ? Condition.NO_PARITY : Condition.PARITY, false);
    }
    Source right = source(draft, relation.right(), sole);
    Code compare = out -> out.asm().sse(op, left.register(), right.resolve(out));
    return new Flags(compare, condition, equality);
  }

  private static Source source(Draft draft, Value value, boolean sole) {
    return sole || value instanceof Constant ? draft.any(value) : draft.useAny(value);
  }
}
