package dev.tenon.target.gcnemulator.wave;

import dev.tenon.target.gcnemulator.alu.Bits;
import dev.tenon.target.gcnemulator.alu.Precision;
import dev.tenon.target.gcnisa.mir.Selection;
import dev.tenon.target.gcnisa.op.ValueType;

/**
 * How a vector operation writes its result.
 *
 * @param register the number of the first
 * @param part where in the register a result of at most 32 bits goes
 * @param rest what becomes of the other bytes, as for SDWA
 */
record Destination(
    int register, ValueType type, Selection part, int rest, boolean clamp, int omod) {
  private static final double[] OMOD_FACTORS = {1, 2, 4, 0.5};

  void write(Wave wave, long lanes, long[] values) {
    int[] low = wave.lanes(register);
    int[] high = wave.lanes(register + type.dwords() - 1);
    boolean isFloat = type.isFloat() && type != ValueType.PF16;
    for (long left = lanes; left != 0; left &= left - 1) {
      int lane = Long.numberOfTrailingZeros(left);
      long bits =
          isFloat
              ? rounded(wave, values[lane])
              : clamp ? Bits.saturate(values[lane], type) : values[lane];
      if (type.dwords() == 2) {
        high[lane] = (int) (bits >> Integer.SIZE);
      }
      low[lane] =
          part == Selection.DWORD && type.bytes() >= 4 ? (int) bits : placed(low[lane], bits);
    }
  }

  private int placed(int old, long bits) {
    long value = Bits.unsigned(bits, type.bytes() * Byte.SIZE);
    int offset = part.offset() * Byte.SIZE;
    int width = part.bytes() * Byte.SIZE;
    if (rest == Selection.SIGN_EXTEND) {
      return (int) Bits.signed(value, width) << offset;
    }
    return (int) Bits.insert(rest == Selection.PRESERVE ? old : 0, offset, width, value);
  }

  private long rounded(Wave wave, long wide) {
    Precision precision = Precision.of(type);
    double value = Double.longBitsToDouble(wide);
    if (wave.flushesResults(precision)) {
      // Only in this mode does the hardware heed omod.
      boolean scales = omod != 0 && !wave.isIeee();
      value = precision.flush(precision.round(scales ? value * OMOD_FACTORS[omod] : value));
      value = scales && value == 0 ? 0 : value;
    }
    if (clamp) {
      value = Double.isNaN(value) && wave.clampsNanToZero() ? 0 : Math.clamp(value, 0.0, 1.0);
    }
    return precision.narrow(value);
  }
}
