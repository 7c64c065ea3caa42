package dev.tenon.phase.reshaping;

import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Fits each access to an address mode of the target: it takes in as much of the arithmetic before
 * it as the mode has room for, and computes first what the mode lacks.
 *
 * <pre>load(a + (i + 1 << 2), 0)   =>   load[offset 4](a, i << 2)
 * load[offset 16](array, x)   =>   load[offset 16](address_of(array) + x, 0)</pre>
 *
 * <p>A sum of the second kind points into an object. Neighbouring accesses share it, but never
 * across a safepoint or the end of a block. Refinements above the access must be gone.
 */
final class Addresses {
  /** How many terms an access takes in, and how many sums are remembered. */
  private static final int REACH = 8;

  private record Sum(Value base, Value term, Value result) {}

  private final Shaper shaper;
  private final Builder builder;
  private final Constant zero;
  private final List<Sum> sums = new ArrayList<>();
  private int changes;

  Addresses(Shaper shaper) {
    this.shaper = shaper;
    this.builder = shaper.builder();
    this.zero = builder.i64(0);
  }

  /** How many accesses were changed. */
  int changes() {
    return changes;
  }

  /** Must see every instruction of a block, in order. */
  void visit(Instruction instruction) {
    Op op = instruction.op();
    if (op != Op.GATHER && op != Op.SCATTER && instruction.attribute() instanceof Access access) {
      form(instruction, access);
    } else if (op.isTerminator() || (op != Op.GUARD && instruction.state() != null)) {
      sums.clear();
    }
  }

  private void form(Instruction instruction, Access access) {
    builder.before(instruction);
    Address address = new Address(instruction, access);
    address.gather();
    address.fit();
    if (address.base == instruction.operand(0)
        && address.index == instruction.operand(1)
        && address.offset == access.offset()) {
      return;
    }
    Value[] operands = instruction.operands();
    operands[0] = address.base;
    operands[1] = address.index;
    Access moved = new Access(access.storage(), address.offset, access.alias(), access.ordering());
    builder.replace(
        instruction, builder.append(instruction.op(), instruction.type(), moved, null, operands));
    changes++;
  }

  /** A raw address, from a base of either kind. */
  private Value sum(Value base, Value term) {
    for (int i = 0; i < sums.size(); i++) {
      if (sums.get(i).base == base && sums.get(i).term == term) {
        return sums.get(i).result;
      }
    }
    Value raw = base.kind() == Kind.REF ? builder.op(Op.ADDRESS_OF, base) : base;
    Value result = shaper.op(Op.ADD, raw, term);
    if (sums.size() == REACH) {
      sums.removeFirst();
    }
    sums.add(new Sum(base, term, result));
    return result;
  }

  /** {@code base + (index << shift) + offset}, modulo 2^64, while it is being changed. */
  private final class Address {
    private final Op op;
    private final Block block;
    private final Access access;
    private Value base;
    private Value index;
    private int shift;
    private int offset;

    Address(Instruction instruction, Access access) {
      this.op = instruction.op();
      this.block = instruction.block();
      this.access = access;
      this.base = instruction.operand(0);
      this.index = instruction.operand(1);
      this.offset = access.offset();
    }

    /** Takes in terms, and leaves the shift in the index again. */
    void gather() {
      int steps = 0;
      while (steps < REACH && gatherBase()) {
        steps++;
      }
      Value scaled = index;
      boolean changed = false;
      for (; steps < REACH; steps++) {
        Instruction step = Match.withConstant(Op.SHL, index);
        if (step != null && shift + Match.distance(step) < Long.SIZE) {
          changed |= shift != 0;
          shift += Match.distance(step);
          index = step.operand(0);
        } else if (gatherAddend()) {
          changed = true;
        } else {
          break;
        }
      }
      if (!changed) {
        index = scaled;
      } else if (index != zero) {
        index = shaper.shift(Op.SHL, index, shift);
      }
    }

    private boolean gatherBase() {
      Instruction sum = Match.as(Op.ADD, base);
      if (sum == null) {
        return false;
      }
      if (sum.operand(1) instanceof Constant addend && displace(addend.bits(), index != zero)) {
        base = sum.operand(0);
        return true;
      }
      // A sum from another block may have been hoisted, and one value is cheaper to keep than two.
      if (index != zero || sum.block() != block || !has(true, offset)) {
        return false;
      }
      int scaled = sum.operand(0).is(Op.SHL) ? 0 : 1;
      base = sum.operand(1 - scaled);
      index = sum.operand(scaled);
      return true;
    }

    private boolean gatherAddend() {
      if (index instanceof Constant constant) {
        if (constant == zero || !displace(constant.bits() << shift, false)) {
          return false;
        }
        index = zero;
        return true;
      }
      Instruction sum = Match.withConstant(Op.ADD, index);
      if (sum == null || !displace(Match.constant(sum) << shift, true)) {
        return false;
      }
      index = sum.operand(0);
      return true;
    }

    /** Adds to the offset if the target has an address mode for the result. */
    private boolean displace(long addend, boolean indexed) {
      long total = offset + addend;
      if (total != (int) total || !has(indexed, (int) total)) {
        return false;
      }
      offset = (int) total;
      return true;
    }

    /** The index goes first, since accesses to neighbouring elements differ only in the offset. */
    void fit() {
      if (has(index != zero, offset)) {
        return;
      }
      if (index != zero && (has(false, offset) || !has(true, 0))) {
        base = sum(base, index);
        index = zero;
      }
      if (offset != 0 && !has(index != zero, offset)) {
        base = sum(base, builder.i64(offset));
        offset = 0;
      }
    }

    private boolean has(boolean indexed, int displacement) {
      return shaper.forms().hasAddress(op, access.storage(), indexed, displacement);
    }
  }
}
