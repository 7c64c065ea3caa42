package dev.tenon.target.gcn.select;

import static dev.tenon.target.gcn.select.Emitter.ZERO;

import dev.tenon.ir.Access;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.mir.Operand;

/** Forms the address of an access in the way that its memory and the chip take it. */
final class Addresses {
  /**
   * The operands of an access that say where.
   *
   * @param lane in VGPRs; for a scalar load, the scalar offset
   * @param base in SGPRs, or absent
   */
  record Address(Operand lane, Operand base, int offset) {
    Address from(Operand otherLane) {
      return new Address(otherLane, base, offset);
    }
  }

  /**
   * An address in the IR: base + (index << shift) + offset.
   *
   * @param index a long, or an int that is taken with no sign
   * @param isNear whether the shifted index is known to fit in 32 bits
   */
  record Place(Value base, Value index, int shift, int offset, boolean isNear) {}

  private static final int MOST_GLOBAL_OFFSET = 4095;
  private static final int MOST_SHARED_OFFSET = 65535;
  private static final int MOST_SCALAR_OFFSET = (1 << 20) - 1;
  private static final int WIDEST_SHIFT = 6;

  private final Emitter code;
  private final Values values;
  private final Words words;
  private final Longs longs;

  Addresses(Emitter code, Values values, Words words, Longs longs) {
    this.code = code;
    this.values = values;
    this.words = words;
    this.longs = longs;
  }

  /** That of a load or a store. */
  static Place placeOf(Instruction access) {
    Value index = access.operand(1);
    int shift = 0;
    if (index instanceof Instruction scaled
        && scaled.op() == Op.SHL
        && scaled.operand(1) instanceof Constant count
        && Integer.compareUnsigned(count.asInt(), WIDEST_SHIFT) <= 0) {
      shift = count.asInt();
      index = scaled.operand(0);
    }
    return new Place(
        access.operand(0),
        Values.without(Op.ZEXT, index),
        shift,
        access.attribute(Access.class).offset(),
        isNear(index, shift) || (shift == 0 && index.is(Op.ZEXT)));
  }

  /** That of an atomic, whose index is not negative. */
  static Place elementOf(Instruction atomic) {
    int shift = Integer.numberOfTrailingZeros(atomic.kind().bits() / Byte.SIZE);
    Value index = atomic.operand(1);
    return new Place(atomic.operand(0), index, shift, 0, isNear(index, shift));
  }

  private static boolean isNear(Value index, int shift) {
    return index.type().min() >= 0 && index.type().max() < 1L << (Integer.SIZE - shift);
  }

  /** Whether it is all in SGPRs. A scalar load takes no constant as its base. */
  boolean isScalar(Place place) {
    return values.of(place.base()).isSgpr() && !values.of(place.index()).isVgpr();
  }

  Address scalar(Place place) {
    Operand base = values.of(place.base());
    if (place.isNear() && place.offset() == 0 && !place.index().is(0)) {
      return new Address(distance(place), base, 0);
    }
    boolean fits = place.offset() >= 0 && place.offset() <= MOST_SCALAR_OFFSET;
    return new Address(
        Operand.OFF, sum(place, fits ? 0 : place.offset()), fits ? place.offset() : 0);
  }

  /** An array may have more than 4 GiB, so a 32-bit distance will do only if its type says so. */
  Address global(Place place) {
    boolean hasBase = code.has(Feature.FLAT_OFFSETS);
    boolean fits = hasBase && Math.abs((long) place.offset()) <= MOST_GLOBAL_OFFSET;
    int offset = fits ? place.offset() : 0;
    Operand base = values.of(place.base());
    if (fits && place.isNear() && base.isSgpr()) {
      return new Address(code.vector(distance(place)), base, offset);
    }
    Operand whole = sum(place, place.offset() - offset);
    return hasBase && whole.isSgpr()
        ? new Address(code.vector(ZERO), whole, offset)
        : new Address(code.vector(whole), Operand.OFF, offset);
  }

  private Operand sum(Place place, int offset) {
    Operand base = longs.add(values.of(place.base()), Operand.constant(offset, Long.BYTES));
    Operand index = values.of(place.index());
    if (index.dwords() == 1 && index.isVgpr()) {
      return longs.widening(false, index, Operand.constant(1 << place.shift()), base);
    }
    Operand wide = index.dwords() == 1 ? longs.extend(false, index) : index;
    return longs.add(base, longs.shift(Op.SHL, wide, Operand.constant(place.shift())));
  }

  private Operand distance(Place place) {
    return words.shift(Op.SHL, word(place.index()), place.shift());
  }

  private Operand word(Value value) {
    Operand operand = values.of(value);
    return operand.dwords() == 1 ? operand : code.low(operand);
  }

  /** The hardware adds the offset modulo 2^32, so it can take any constant part of the index. */
  Address shared(Place place) {
    Value index = place.index();
    int offset = place.offset();
    if (index instanceof Instruction sum
        && sum.op() == Op.ADD
        && sum.operand(1) instanceof Constant addend
        && addend.bits() >= 0) {
      index = sum.operand(0);
      offset += addend.asInt() << place.shift();
    }
    return inVgprs(
        local(
            word(place.base()),
            words.shift(Op.SHL, word(index), place.shift()),
            offset,
            MOST_SHARED_OFFSET));
  }

  /**
   * A constant address needs no register here. The hardware takes the register with no sign before
   * it adds the offset, so an index that may be negative gets no offset.
   */
  Address ofPrivate(Place place) {
    boolean mayBeNegative = place.index().kind() == Kind.I64 && place.index().type().min() < 0;
    int mostOffset = mayBeNegative ? 0 : MOST_GLOBAL_OFFSET;
    Address address = local(word(place.base()), distance(place), place.offset(), mostOffset);
    return Emitter.is(address.lane(), 0) ? address.from(Operand.OFF) : inVgprs(address);
  }

  private Address inVgprs(Address address) {
    return address.from(code.vector(address.lane()));
  }

  private Address local(Operand base, Operand distance, int offset, int mostOffset) {
    int constant = offset + (base.isConstant() ? (int) base.bits() : 0);
    Operand variable = base.isConstant() ? distance : words.add(base, distance);
    if (variable.isConstant()) {
      constant += (int) variable.bits();
      variable = ZERO;
    }
    return constant >= 0 && constant <= mostOffset
        ? new Address(variable, Operand.OFF, constant)
        : new Address(words.add(variable, Operand.constant(constant)), Operand.OFF, 0);
  }
}
