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
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Fits each access to an address mode of the target: it takes in as much of the arithmetic before
 * it as the mode has room for, and computes first what the mode lacks.
 *
 * <pre>load(a + (i + 1 << 2), 0)   =>   load[offset 4](a, i << 2)
 * load[offset 16](array, x)   =>   load[offset 16](address_of(array) + x, 0)</pre>
 *
 * <p>A sum of the second kind points into an object. Neighbouring accesses share it, even those
 * that could do without, but never across a safepoint or a join. Refinements above the access must
 * be gone.
 */
final class Addresses {
  /** How many terms an access takes in, and how many sums are remembered. */
  private static final int REACH = 8;

  private record Sum(Value base, Value term, Value result) {}

  private final Shaper shaper;
  private final Builder builder;
  private final Constant zero;
  private final List<Sum> sums = new ArrayList<>();

  /** The sums at the end of each block, for a successor that has no other predecessor. */
  private final IdentityHashMap<Block, List<Sum>> leaving = new IdentityHashMap<>();

  /**
   * Accesses of this block with an index and no offset, which would take a sum if there were one.
   */
  private final List<Instruction> indexed = new ArrayList<>();

  private @Nullable Block current;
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
    if (instruction.block() != current) {
      enter(instruction.block());
    }
    Op op = instruction.op();
    if (op != Op.GATHER && op != Op.SCATTER && instruction.attribute() instanceof Access access) {
      form(instruction, access);
    } else if (op != Op.GUARD && instruction.state() != null) {
      sums.clear();
      indexed.clear();
    }
  }

  private void enter(Block block) {
    if (current != null && !sums.isEmpty()) {
      leaving.put(current, List.copyOf(sums));
    }
    current = block;
    sums.clear();
    indexed.clear();
    if (block.predecessorCount() == 1) {
      sums.addAll(leaving.getOrDefault(block.predecessor(0).source(), List.of()));
    }
  }

  private void form(Instruction instruction, Access access) {
    builder.before(instruction);
    Address address = new Address(instruction, access);
    address.gather();
    address.fit();
    Instruction formed = change(instruction, address.base, address.index, address.offset);
    if (address.index != zero
        && address.offset == 0
        && !address.has(true, access.storage().bytes())) {
      remember(indexed, formed);
    }
  }

  /** The access with this address, which takes its place if it had another. */
  private Instruction change(Instruction instruction, Value base, Value index, int offset) {
    Access access = instruction.attribute(Access.class);
    if (base == instruction.operand(0)
        && index == instruction.operand(1)
        && offset == access.offset()) {
      return instruction;
    }
    Value[] operands = instruction.operands();
    operands[0] = base;
    operands[1] = index;
    Access moved = new Access(access.storage(), offset, access.alias(), access.ordering());
    Instruction changed =
        builder
            .before(instruction)
            .append(instruction.op(), instruction.type(), moved, null, operands);
    builder.replace(instruction, changed);
    changes++;
    return changed;
  }

  private @Nullable Value knownSum(Value base, Value term) {
    for (int i = 0; i < sums.size(); i++) {
      if (sums.get(i).base == base && isSame(sums.get(i).term, term)) {
        return sums.get(i).result;
      }
    }
    return null;
  }

  /** A raw address for an access, from a base of either kind. Earlier accesses may get it too. */
  private Value sum(Instruction access, Value base, Value term) {
    Value result = knownSum(base, term);
    for (int i = 0; i < indexed.size(); i++) {
      Instruction earlier = indexed.get(i);
      if (earlier.operand(0) == base && isSame(earlier.operand(1), term)) {
        result = result == null ? newSum(earlier, base, earlier.operand(1)) : result;
        change(indexed.remove(i--), result, zero, 0);
      }
    }
    return result == null ? newSum(access, base, term) : result;
  }

  private Value newSum(Instruction user, Value base, Value term) {
    builder.before(user);
    Value raw = base.kind() == Kind.REF ? builder.op(Op.ADDRESS_OF, base) : base;
    Value result = shaper.op(Op.ADD, raw, term);
    remember(sums, new Sum(base, term, result));
    return result;
  }

  private static <T> void remember(List<T> recent, T item) {
    if (recent.size() == REACH) {
      recent.removeFirst();
    }
    recent.add(item);
  }

  /** An index that was taken apart gets a new shift. */
  private static boolean isSame(Value first, Value second) {
    Instruction left = Match.withConstant(Op.SHL, first);
    Instruction right = Match.withConstant(Op.SHL, second);
    return first == second
        || (left != null
            && right != null
            && left.operand(0) == right.operand(0)
            && left.operand(1) == right.operand(1));
  }

  /** {@code base + (index << shift) + offset}, modulo 2^64, while it is being changed. */
  private final class Address {
    private final Instruction instruction;
    private final Access access;
    private Value base;
    private Value index;
    private int shift;
    private int offset;

    Address(Instruction instruction, Access access) {
      this.instruction = instruction;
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
      if (index != zero || sum.block() != instruction.block() || !has(true, offset)) {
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

    /** Adds to the offset if the target has an address mode for it, even one without the index. */
    private boolean displace(long addend, boolean withIndex) {
      long total = offset + addend;
      if (total != (int) total || !(has(withIndex, (int) total) || has(false, (int) total))) {
        return false;
      }
      offset = (int) total;
      return true;
    }

    /** The index goes first, since accesses to neighbouring elements differ only in the offset. */
    void fit() {
      if (has(index != zero, offset)
          && (index == zero || knownSum(base, index) == null || !has(false, offset))) {
        return;
      }
      if (index != zero && (has(false, offset) || !has(true, 0))) {
        base = sum(instruction, base, index);
        index = zero;
      }
      if (offset != 0 && !has(index != zero, offset)) {
        base = sum(instruction, base, builder.i64(offset));
        offset = 0;
      }
    }

    boolean has(boolean withIndex, int displacement) {
      return shaper.forms().hasAddress(instruction.op(), access.storage(), withIndex, displacement);
    }
  }
}
