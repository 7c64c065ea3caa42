package dev.tenon.target.gcnemulator.wave;

import dev.tenon.target.gcnemulator.alu.Bits;
import dev.tenon.target.gcnemulator.alu.Precision;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.op.ValueType;
import java.util.Arrays;

/**
 * How a vector operation reads one operand.
 *
 * @param offset the first bit that it reads
 * @param width how many it reads
 * @param signed whether those are extended with their sign, before the type has its say
 * @param widened whether a float is given as a double, and not as the bits that it is
 */
record Source(
    Operand operand,
    ValueType type,
    int offset,
    int width,
    boolean signed,
    boolean abs,
    boolean neg,
    boolean widened) {

  /** Gives every lane's value in the form that an operation takes. */
  void read(Wave wave, long[] values) {
    if (!operand.isVgpr()) {
      Arrays.fill(values, value(wave, wave.scalar(operand)));
      return;
    }
    int[] low = wave.lanes(operand.register().number());
    if (operand.dwords() == 1 && width == Integer.SIZE && !type.isFloat() && type.bytes() == 4) {
      long mask = Bits.isSigned(type) ? -1 : Bits.ones(Integer.SIZE);
      for (int lane = 0; lane < Chip.LANES; lane++) {
        values[lane] = low[lane] & mask;
      }
      return;
    }
    int[] high = wave.lanes(operand.register().number() + operand.dwords() - 1);
    for (int lane = 0; lane < Chip.LANES; lane++) {
      values[lane] = value(wave, Wave.join(low[lane], high[lane]));
    }
  }

  long value(Wave wave, long register) {
    long field =
        signed ? Bits.signed(register >> offset, width) : Bits.unsigned(register >> offset, width);
    long bits = Bits.extend(field, type);
    if (!type.isFloat()) {
      return bits;
    }
    Precision precision = Precision.of(type);
    bits &= abs ? ~precision.signBit() : -1;
    bits ^= neg ? precision.signBit() : 0;
    if (!widened) {
      return bits;
    }
    double value = precision.widen(bits);
    if (Double.isNaN(value) && !wave.isIeee()) {
      value = precision.round(value);
    }
    return Double.doubleToRawLongBits(
        wave.flushesInputs(precision) ? precision.flush(value) : value);
  }
}
