package dev.tenon.target.aarch64.asm;

import dev.tenon.codegen.emit.CodeBuffer;

/** Writes the instructions for vectors. */
public final class NeonAssembler {
  private static final int MOVE_IMMEDIATE = 0x0F000400;
  private static final int INVERTED = 1 << 29;

  private final CodeBuffer code;

  NeonAssembler(CodeBuffer code) {
    this.code = code;
  }

  public void binary(Neon op, Arrangement shape, Register to, Register left, Register right) {
    requireForm(op, shape, Neon.Form.BINARY, Neon.Form.WIDE_SUM);
    word(op.bits | op.laneBits(shape.lane()) | right.vector() << 16, shape, to, left);
  }

  public void unary(Neon op, Arrangement shape, Register to, Register from) {
    requireForm(op, shape, Neon.Form.UNARY, Neon.Form.ACROSS);
    word(op.bits | op.laneBits(shape.lane()), shape, to, from);
  }

  public void shift(Neon op, Arrangement shape, Register to, Register from, int amount) {
    requireForm(op, shape, Neon.Form.LEFT, Neon.Form.WIDEN_LEFT);
    int width = shape.lane().bits();
    int field = Fields.below(op.form() == Neon.Form.RIGHT ? width - amount : amount, width);
    word(op.bits | (width + field) << 16, shape, to, from);
  }

  /** Copies all 16 bytes, unless they are in place. */
  public void move(Register to, Register from) {
    if (to != from) {
      binary(Neon.ORR, Arrangement.BYTES, to, from, from);
    }
  }

  /** The low input's bytes from an index on, then the high one's: 16 in all if full, or 8. */
  public void window(boolean full, Register to, Register low, Register high, int index) {
    int bits = 0x2E000000 | high.vector() << 16 | Fields.below(index, full ? 16 : 8) << 11;
    word(bits, new Arrangement(Size.BYTE, full), to, low);
  }

  /** Fills all lanes from a general register. */
  public void duplicate(Arrangement shape, Register to, Register from) {
    int bits = 0x0E000C00 | shape.fullBit() | element(shape.lane(), 0);
    code.int32(bits | from.general() << 5 | to.vector());
  }

  /** Fills all lanes from one lane. */
  public void duplicate(Arrangement shape, Register to, Register from, int lane) {
    word(0x0E000400 | element(shape.lane(), lane), shape, to, from);
  }

  /** Sets one lane from a general register. */
  public void insert(Size size, Register to, int lane, Register from) {
    code.int32(0x4E001C00 | element(size, lane) | from.general() << 5 | to.vector());
  }

  /** Sets one lane from the lowest lane of a vector. */
  public void insertLowest(Size size, Register to, int lane, Register from) {
    word(0x2E000400 | element(size, lane), Arrangement.BYTES, to, from);
  }

  /** Moves a lane to a general register. A byte or a half word is sign-extended to a word. */
  public void extract(Size size, Register to, Register from, int lane) {
    int bits = size.compareTo(Size.WORD) < 0 ? 0x0E002C00 : 0x0E003C00 | size.wide() << 30;
    code.int32(bits | element(size, lane) | from.vector() << 5 | to.general());
  }

  /** Whether {@link #moveImmediate} can make a vector that has these bits twice. */
  public static boolean isImmediate(long bits) {
    return immediate(bits) != Immediates.NONE;
  }

  /** Fills both halves of a register with these bits. */
  public void moveImmediate(Register to, long bits) {
    Fields.require(isImmediate(bits), "immediate", bits);
    code.int32(MOVE_IMMEDIATE | Arrangement.BYTES.fullBit() | immediate(bits) | to.vector());
  }

  /** The fields op, cmode and imm8 of a {@code movi}, {@code mvni} or {@code fmov}. */
  private static int immediate(long bits) {
    int signs = 0;
    long spread = 0;
    for (int i = 0; i < Long.BYTES; i++) {
      if ((byte) (bits >> (Byte.SIZE * i)) < 0) {
        signs |= 1 << i;
        spread |= 0xFFL << (Byte.SIZE * i);
      }
    }
    if (spread == bits) {
      return INVERTED | fields(0b1110, signs);
    }
    if (Long.rotateLeft(bits, Byte.SIZE) == bits) {
      return fields(0b1110, (int) bits & 0xFF);
    }
    if (Long.rotateLeft(bits, Integer.SIZE) != bits) {
      int number = Immediates.floating(Size.DOUBLE, bits);
      return number == Immediates.NONE ? number : INVERTED | fields(0b1111, number);
    }
    boolean halves = Long.rotateLeft(bits, Short.SIZE) == bits;
    int mask = halves ? 0xFFFF : -1;
    for (int place = 0; place < (halves ? Short.BYTES : Integer.BYTES); place++) {
      for (int flip = 0; flip >= -1; flip--) {
        int lane = ((int) bits ^ flip) & mask;
        if ((lane & ~(0xFF << (Byte.SIZE * place))) == 0) {
          int mode = (halves ? 0b1000 : 0) | place << 1;
          return (flip & INVERTED) | fields(mode, lane >>> (Byte.SIZE * place));
        }
      }
    }
    int number = Immediates.floating(Size.WORD, bits);
    return number == Immediates.NONE ? number : fields(0b1111, number);
  }

  private static int fields(int mode, int number) {
    return (number >> 5) << 16 | mode << 12 | (number & 31) << 5;
  }

  private static int element(Size size, int lane) {
    Fields.require(size != Size.QUAD, "size", size);
    int index = Fields.below(lane, Register.VECTOR_BYTES / size.bytes());
    return (2 * index + 1) << (16 + size.shift());
  }

  private static void requireForm(Neon op, Arrangement shape, Neon.Form first, Neon.Form last) {
    Fields.require(
        op.form().compareTo(first) >= 0 && op.form().compareTo(last) <= 0, "inputs of", op);
    Fields.require(op.takes(shape), "lanes", shape);
  }

  private void word(int bits, Arrangement shape, Register to, Register from) {
    code.int32(bits | shape.fullBit() | from.vector() << 5 | to.vector());
  }
}
