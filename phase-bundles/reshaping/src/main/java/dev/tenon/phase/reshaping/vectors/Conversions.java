package dev.tenon.phase.reshaping.vectors;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import org.jspecify.annotations.Nullable;

/** Conversions of lanes from others. Null stands for working lane by lane. */
final class Conversions {
  private static final int INFINITY = 0x7f80_0000;
  private static final int INFINITY16 = 0x7c00;
  private static final int SIGN16 = 0x8000;

  /** How many more bits a float's fraction has than a float16's. */
  private static final int EXTRA_FRACTION = 13;

  /** The difference of their exponents' biases, in a float's exponent. */
  private static final int EXTRA_BIAS = (127 - 15) << 23;

  private Conversions() {}

  static @Nullable Value expand(Fitter fitter, LaneConversion how, Kind to, Value x) {
    return switch (how) {
      case CAST, ZERO_EXTEND -> {
        if (x.kind().hasFloatLanes()) {
          yield to.hasFloatLanes() ? null : toIntegers(fitter, to, x);
        }
        yield to.hasFloatLanes() ? toFloats(fitter, to, x) : resize(fitter, how, to, x);
      }
      case FROM_FLOAT16 -> fromFloat16(fitter, to, x);
      case TO_FLOAT16 -> toFloat16(fitter, to, x);
      case CAST_OR_LEAST -> {
        Value magnitude = fitter.lanewise(Lanewise.ABS, x);
        Value fits = fitter.compare(Condition.LT, magnitude, number(fitter, x.kind(), 0x1p31));
        yield fitter.blend(
            cast(fitter, to, fits), cast(fitter, to, x), fitter.constant(to, Integer.MIN_VALUE));
      }
    };
  }

  /**
   * A conversion whose lanes more than double or halve, with a first step on all of them. Splitting
   * it as it is would take that step on pieces that fill no register. Null for any other.
   */
  static @Nullable Value inSteps(Fitter fitter, LaneConversion how, Kind to, Value x) {
    Kind from = x.kind();
    if (to.bits() <= 2 * from.bits() && from.bits() <= 2 * to.bits()) {
      return null;
    }
    // A double must saturate at an int. No step in integers changes a value that it keeps.
    int width = to.bits() > from.bits() ? 2 * from.laneBits() : from.laneBits() / 2;
    Storage lane = width == Short.SIZE && !from.hasFloatLanes() ? Storage.SHORT : Storage.INT;
    return fitter.convert(how, to, fitter.convert(how, from.withLane(lane), x));
  }

  /** Sums lanes two at a time, as the halves of a wider lane. */
  static Value sum(Fitter fitter, LaneConversion how, Kind to, Value x) {
    if (!fitter.holds(to) && to.lanes() > 1) {
      fitter.note(Fitter.Means.SPLIT);
      return fitter.byHalves(Op.SUM_LANES, to, how, x);
    }
    fitter.note(Fitter.Means.EXPANDED);
    int bits = x.kind().laneBits();
    if (to.laneBits() > 2 * bits) {
      Kind pairs = to.reinterpreted(bits == Byte.SIZE ? Storage.SHORT : Storage.INT);
      return fitter.sumLanes(how, to, fitter.sumLanes(how, pairs, x));
    }
    Value both = fitter.reinterpret(to, x);
    boolean signed = how == LaneConversion.CAST;
    Value low =
        signed
            ? fitter.shift(Lanewise.SHR, fitter.shift(Lanewise.SHL, both, bits), bits)
            : fitter.lanewise(Lanewise.AND, both, (1L << bits) - 1);
    Value high = fitter.shift(signed ? Lanewise.SHR : Lanewise.USHR, both, bits);
    return fitter.lanewise(Lanewise.ADD, low, high);
  }

  private static Value cast(Fitter fitter, Kind to, Value x) {
    return fitter.convert(LaneConversion.CAST, to, x);
  }

  private static Value number(Fitter fitter, Kind floats, double value) {
    boolean single = floats.lane() == Storage.FLOAT;
    return fitter.constant(
        floats,
        single ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value));
  }

  /** In steps that each double or halve the width. */
  private static @Nullable Value resize(Fitter fitter, LaneConversion how, Kind to, Value x) {
    Kind from = x.kind();
    if (how == LaneConversion.ZERO_EXTEND && fitter.converts(LaneConversion.CAST, from, to)) {
      return fitter.lanewise(Lanewise.AND, cast(fitter, to, x), (1L << from.laneBits()) - 1);
    }
    int width = to.bits() > from.bits() ? 2 * from.laneBits() : from.laneBits() / 2;
    if (width == to.laneBits()) {
      return null;
    }
    Kind between = from.withLane(width == Short.SIZE ? Storage.SHORT : Storage.INT);
    return fitter.converts(how, from, between)
        ? fitter.convert(how, to, fitter.convert(how, between, x))
        : null;
  }

  private static @Nullable Value toFloats(Fitter fitter, Kind to, Value x) {
    Kind from = x.kind();
    if (from.laneBits() < to.laneBits() && fitter.converts(LaneConversion.CAST, to.mask(), to)) {
      return cast(fitter, to, cast(fitter, to.mask(), x));
    } else if (from.laneBits() < Integer.SIZE) {
      return cast(fitter, to, cast(fitter, from.withLane(Storage.INT), x));
    } else if (from.lane() != Storage.LONG || to.lane() != Storage.DOUBLE) {
      return null;
    }
    // Each half becomes the fraction of a power of two, and the upper one gets a bias of 2^63 for
    // its sign. Taking all that away is exact, so only the last sum is rounded.
    Value low = fitter.lanewise(Lanewise.AND, x, 0xffff_ffffL);
    low = fitter.lanewise(Lanewise.OR, low, Double.doubleToRawLongBits(0x1p52));
    Value high = fitter.shift(Lanewise.USHR, x, Integer.SIZE);
    high = fitter.lanewise(Lanewise.XOR, high, Double.doubleToRawLongBits(0x1p84 + 0x1p63));
    Value excess = number(fitter, to, 0x1p84 + 0x1p63 + 0x1p52);
    high = fitter.lanewise(Lanewise.SUB, fitter.reinterpret(to, high), excess);
    return fitter.lanewise(Lanewise.ADD, high, fitter.reinterpret(to, low));
  }

  /** Java wants zero for NaN, and the greatest int for what is too large. */
  private static @Nullable Value toIntegers(Fitter fitter, Kind to, Value x) {
    Kind from = x.kind();
    if (to.laneBits() < Integer.SIZE) {
      return cast(fitter, to, cast(fitter, to.withLane(Storage.INT), x));
    } else if (to.lane() == Storage.LONG
        || !fitter.converts(LaneConversion.CAST_OR_LEAST, from, to)) {
      return null;
    }
    Value ordered = fitter.compare(Condition.EQ, x, x);
    Value y = fitter.reinterpret(from, fitter.lanewise(Lanewise.AND, fitter.bits(x), ordered));
    if (from.lane() == Storage.DOUBLE) {
      Value limited = fitter.lanewise(Lanewise.LESSER, y, number(fitter, from, Integer.MAX_VALUE));
      return fitter.convert(LaneConversion.CAST_OR_LEAST, to, limited);
    }
    Value large = fitter.compare(Condition.GE, x, number(fitter, from, 0x1p31));
    return fitter.lanewise(
        Lanewise.XOR, fitter.convert(LaneConversion.CAST_OR_LEAST, to, y), large);
  }

  /** Read as a float, the bits are too small by a power of two, also if they are subnormal. */
  private static Value fromFloat16(Fitter fitter, Kind to, Value x) {
    Value wide = cast(fitter, to.mask(), x);
    Value magnitude = fitter.lanewise(Lanewise.AND, wide, SIGN16 - 1);
    Value small = fitter.reinterpret(to, fitter.shift(Lanewise.SHL, magnitude, EXTRA_FRACTION));
    Value scaled = fitter.bits(fitter.lanewise(Lanewise.MUL, small, number(fitter, to, 0x1p112)));
    Value special = fitter.compare(Condition.GT, magnitude, INFINITY16 - 1);
    Value upper =
        fitter.lanewise(
            Lanewise.OR,
            fitter.lanewise(Lanewise.AND, special, INFINITY),
            fitter.lanewise(Lanewise.AND, wide, Integer.MIN_VALUE));
    return fitter.reinterpret(to, fitter.lanewise(Lanewise.OR, scaled, upper));
  }

  private static Value toFloat16(Fitter fitter, Kind to, Value x) {
    Value bits = fitter.bits(x);
    Value magnitude = fitter.lanewise(Lanewise.AND, bits, Integer.MAX_VALUE);
    Value upper = fitter.shift(Lanewise.USHR, magnitude, EXTRA_FRACTION);

    // Just under half of the last place, and one more if that place is odd, rounds ties to even.
    Value odd = fitter.lanewise(Lanewise.AND, upper, 1);
    Value rounded = fitter.lanewise(Lanewise.ADD, magnitude, odd);
    rounded = fitter.lanewise(Lanewise.ADD, rounded, (1 << (EXTRA_FRACTION - 1)) - 1 - EXTRA_BIAS);
    Value result = fitter.shift(Lanewise.USHR, rounded, EXTRA_FRACTION);
    result = fitter.lanewise(Lanewise.MIN, result, INFINITY16);

    // The last place of 0.5 is that of a subnormal float16, so the addition does the rounding.
    Value half = number(fitter, x.kind(), 0.5);
    Value sum = fitter.lanewise(Lanewise.ADD, fitter.reinterpret(x.kind(), magnitude), half);
    Value subnormal = fitter.lanewise(Lanewise.SUB, fitter.bits(sum), fitter.bits(half));
    Value tiny = fitter.compare(Condition.LT, magnitude, Float.floatToRawIntBits(0x1p-14f));
    result = fitter.blend(tiny, subnormal, result);

    Value payload = fitter.lanewise(Lanewise.AND, upper, 0x3ff);
    Value quiet = fitter.lanewise(Lanewise.OR, payload, INFINITY16 | 0x200);
    result = fitter.blend(fitter.compare(Condition.GT, magnitude, INFINITY), quiet, result);
    Value sign =
        fitter.lanewise(Lanewise.AND, fitter.shift(Lanewise.USHR, bits, Short.SIZE), SIGN16);
    return cast(fitter, to, fitter.lanewise(Lanewise.OR, result, sign));
  }
}
