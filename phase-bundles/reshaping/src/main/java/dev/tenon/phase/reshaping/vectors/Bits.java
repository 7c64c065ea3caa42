package dev.tenon.phase.reshaping.vectors;

import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;

/** Counts and moves the bits within lanes, by shifts and masks. */
final class Bits {
  /** The lower one of every two bits, pairs of bits and nibbles. */
  private static final long[] LOWER = {
    0x5555_5555_5555_5555L, 0x3333_3333_3333_3333L, 0x0f0f_0f0f_0f0f_0f0fL
  };

  private static final int NIBBLES = 16;

  private Bits() {}

  /** Counts within bytes, and adds those up. */
  static Value count(Fitter fitter, Value x) {
    Kind bytes = x.kind().reinterpreted(Storage.BYTE);
    Value sums = x;
    if (bytes.lanes() >= NIBBLES && fitter.has(Op.PICK_BYTES, null, bytes)) {
      long[] counts = new long[bytes.lanes()];
      for (int i = 0; i < counts.length; i++) {
        counts[i] = Integer.bitCount(i % NIBBLES);
      }
      Value table = fitter.constant(Lanes.of(bytes, counts));
      Value low = fitter.reinterpret(bytes, lower(fitter, x, 2));
      Value high = fitter.reinterpret(bytes, upper(fitter, x, 2));
      sums =
          fitter.lanewise(
              Lanewise.ADD,
              fitter.emit(Op.PICK_BYTES, bytes, null, table, low),
              fitter.emit(Op.PICK_BYTES, bytes, null, table, high));
      sums = fitter.reinterpret(x.kind(), sums);
    } else {
      for (int level = 0; level < LOWER.length; level++) {
        sums =
            fitter.lanewise(Lanewise.ADD, lower(fitter, sums, level), upper(fitter, sums, level));
      }
    }
    int width = x.kind().laneBits();
    if (width == Byte.SIZE) {
      return sums;
    }
    for (int step = Byte.SIZE; step < width; step *= 2) {
      sums = fitter.lanewise(Lanewise.ADD, sums, fitter.shift(Lanewise.SHL, sums, step));
    }
    return fitter.shift(Lanewise.USHR, sums, width - Byte.SIZE);
  }

  private static Value lower(Fitter fitter, Value x, int level) {
    return fitter.lanewise(Lanewise.AND, x, LOWER[level]);
  }

  /** The upper ones, moved down. */
  private static Value upper(Fitter fitter, Value x, int level) {
    return lower(fitter, fitter.shift(Lanewise.USHR, x, 1 << level), level);
  }

  /** Sets all bits below the highest, and counts the others. */
  static Value leadingZeros(Fitter fitter, Value x) {
    Value smeared = x;
    for (int step = 1; step < x.kind().laneBits(); step *= 2) {
      smeared = fitter.lanewise(Lanewise.OR, smeared, fitter.shift(Lanewise.USHR, smeared, step));
    }
    return fitter.lanewise(Lanewise.BIT_COUNT, fitter.not(smeared));
  }

  /** Counts the bits that subtracting one sets. */
  static Value trailingZeros(Fitter fitter, Value x) {
    Value less = fitter.lanewise(Lanewise.ADD, x, -1);
    return fitter.lanewise(Lanewise.BIT_COUNT, fitter.lanewise(Lanewise.AND_NOT, less, x));
  }

  static Value reverseBytes(Fitter fitter, Value x) {
    Kind bytes = x.kind().reinterpreted(Storage.BYTE);
    if (bytes == x.kind()) {
      return x;
    }
    long[] indexes = new long[bytes.lanes()];
    for (int i = 0; i < indexes.length; i++) {
      indexes[i] = i ^ (x.kind().lane().bytes() - 1);
    }
    Value order = fitter.constant(Lanes.of(bytes, indexes));
    return fitter.reinterpret(x.kind(), fitter.permute(fitter.reinterpret(bytes, x), order));
  }

  static Value reverse(Fitter fitter, Value x) {
    Value reversed = fitter.lanewise(Lanewise.REVERSE_BYTES, x);
    for (int level = 0; level < LOWER.length; level++) {
      Value raised = fitter.shift(Lanewise.SHL, lower(fitter, reversed, level), 1 << level);
      reversed = fitter.lanewise(Lanewise.OR, raised, upper(fitter, reversed, level));
    }
    return reversed;
  }

  static Value compress(Fitter fitter, Value x, Value chosen) {
    Value packed = fitter.lanewise(Lanewise.AND, x, chosen);
    Value[] movers = movers(fitter, chosen);
    for (int level = 0; level < movers.length; level++) {
      packed =
          moveDown(fitter, packed, fitter.lanewise(Lanewise.AND, packed, movers[level]), level);
    }
    return packed;
  }

  /** Takes the steps of compression backwards. */
  static Value expand(Fitter fitter, Value x, Value chosen) {
    Value spread = x;
    Value[] movers = movers(fitter, chosen);
    for (int level = movers.length - 1; level >= 0; level--) {
      Value raised = fitter.shift(Lanewise.SHL, spread, 1 << level);
      spread = Masks.choose(fitter, movers[level], raised, spread);
    }
    return fitter.lanewise(Lanewise.AND, spread, chosen);
  }

  /**
   * A chosen bit moves down by the number of gaps below it, one binary digit of that number at a
   * time. This gives, for each digit from the lowest, where the bits are that move then. The digit
   * is the parity of the gaps below, of which every second one is dropped for the next digit.
   */
  private static Value[] movers(Fitter fitter, Value chosen) {
    int width = chosen.kind().laneBits();
    Value[] movers = new Value[Integer.numberOfTrailingZeros(width)];
    Value gaps = fitter.shift(Lanewise.SHL, fitter.not(chosen), 1);
    Value places = chosen;
    for (int level = 0; level < movers.length; level++) {
      Value parity = gaps;
      for (int step = 1; step < width; step *= 2) {
        parity = fitter.lanewise(Lanewise.XOR, parity, fitter.shift(Lanewise.SHL, parity, step));
      }
      movers[level] = fitter.lanewise(Lanewise.AND, parity, places);
      places = moveDown(fitter, places, movers[level], level);
      gaps = fitter.lanewise(Lanewise.AND_NOT, gaps, parity);
    }
    return movers;
  }

  private static Value moveDown(Fitter fitter, Value all, Value moving, int level) {
    Value staying = fitter.lanewise(Lanewise.XOR, all, moving);
    return fitter.lanewise(Lanewise.OR, staying, fitter.shift(Lanewise.USHR, moving, 1 << level));
  }
}
