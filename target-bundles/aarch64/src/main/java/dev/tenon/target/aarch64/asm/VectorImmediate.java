package dev.tenon.target.aarch64.asm;

import org.jspecify.annotations.Nullable;

/**
 * How one instruction fills a vector with a constant, from eight bits.
 *
 * @param shown the immediate in a listing
 * @param fields op, cmode and those eight bits, in their places
 */
record VectorImmediate(String name, Size lane, Object shown, int shift, int fields) {
  private static final int OP = 1 << 29;
  private static final int BYTES = 0b1110;
  private static final int FLOATS = 0b1111;

  /** The form for a vector that has these bits twice; null if there is none. */
  static @Nullable VectorImmediate of(long bits) {
    int signs = 0;
    long spread = 0;
    for (int i = 0; i < Long.BYTES; i++) {
      if ((byte) (bits >> (Byte.SIZE * i)) < 0) {
        signs |= 1 << i;
        spread |= 0xFFL << (Byte.SIZE * i);
      }
    }
    if (spread == bits) {
      Object shown = new Listing.Bits(bits);
      return new VectorImmediate("movi", Size.DOUBLE, shown, 0, OP | fields(BYTES, signs));
    } else if (repeats(bits, Size.BYTE)) {
      int low = (int) bits & 0xFF;
      return new VectorImmediate("movi", Size.BYTE, low, 0, fields(BYTES, low));
    } else if (!repeats(bits, Size.WORD)) {
      return floating(Size.DOUBLE, bits);
    }
    Size lane = repeats(bits, Size.HALF) ? Size.HALF : Size.WORD;
    for (int place = 0; place < lane.bytes(); place++) {
      for (int flip = 0; flip >= -1; flip--) {
        int kept = ((int) bits ^ flip) & (-1 >>> (Integer.SIZE - lane.bits()));
        int shift = Byte.SIZE * place;
        if ((kept & ~(0xFF << shift)) == 0) {
          int mode = (lane == Size.HALF ? 0b1000 : 0) | place << 1;
          int fields = (flip & OP) | fields(mode, kept >>> shift);
          return new VectorImmediate(
              flip == 0 ? "movi" : "mvni", lane, kept >>> shift, shift, fields);
        }
      }
    }
    return floating(Size.WORD, bits);
  }

  private static @Nullable VectorImmediate floating(Size lane, long bits) {
    int number = Immediates.floating(lane, bits);
    if (number == Immediates.NONE) {
      return null;
    }
    int fields = (lane == Size.DOUBLE ? OP : 0) | fields(FLOATS, number);
    return new VectorImmediate("fmov", lane, Listing.number(lane, bits), 0, fields);
  }

  private static boolean repeats(long bits, Size lane) {
    return Long.rotateLeft(bits, lane.bits()) == bits;
  }

  private static int fields(int mode, int number) {
    return (number >> 5) << 16 | mode << 12 | (number & 31) << 5;
  }
}
