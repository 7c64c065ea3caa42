package dev.tenon.target.aarch64.asm;

import static dev.tenon.target.aarch64.asm.Register.SP;
import static dev.tenon.target.aarch64.asm.Register.ZR;

import dev.tenon.codegen.emit.CodeBuffer;
import dev.tenon.target.aarch64.asm.Listing.Bits;
import dev.tenon.target.aarch64.asm.Listing.Modifier;
import dev.tenon.target.aarch64.asm.Listing.Sized;

/**
 * The part of the {@link Assembler} that computes in general registers. The size is a word or a
 * double word, and writing a word clears the register's upper half.
 */
public abstract sealed class IntegerAssembler permits Assembler {
  /** What a method destroys if it says that it takes any number. */
  public static final Register TEMPORARY = Register.R9;

  private static final int HALF_MASK = 0xFFFF;
  private static final int OPERATION_BITS = 0x60000000;

  final CodeBuffer code;
  final Listing listing;

  IntegerAssembler(CodeBuffer code) {
    this.code = code;
    this.listing = new Listing(code);
  }

  /** {@code op to, left, right}. A sum may have the stack pointer as its result or on its left. */
  public void alu(Alu op, Size size, Register to, Register left, Register right) {
    if (to == SP || left == SP) {
      alu(op, size, to, left, right, Extend.UXTX, 0);
    } else {
      alu(op, size, to, left, right, Shift.LSL, 0);
    }
  }

  /** {@code op to, left, right, shift #amount}. A sum cannot rotate. */
  public void alu(
      Alu op, Size size, Register to, Register left, Register right, Shift shift, int amount) {
    Fields.require(shift != Shift.ROR || !op.isSum(), "shift", shift);
    listing.add(op, size, to, left, right, new Modifier(shift, amount));
    int bits = op.bits | shift.encoding() << 22 | Fields.below(amount, size.bits()) << 10;
    registers(bits, size, to, left, right);
  }

  /** A sum whose right input is extended, and then shifted left by up to four. */
  public void alu(
      Alu op, Size size, Register to, Register left, Register right, Extend extend, int amount) {
    Fields.require(op.isSum(), "extension", extend);
    Sized read = new Sized(extend == Extend.UXTX ? size : Size.WORD, right);
    listing.add(op, size, to, left, read, new Modifier(extend, amount));
    int bits = op.bits | 1 << 21 | extend.encoding() << 13 | Fields.below(amount, 5) << 10;
    word(bits | right.general() << 16 | left.generalOrSp() << 5 | result(op, to), size);
  }

  /** {@code op to, left, #immediate}, for an immediate that the op {@link Alu#takes}. */
  public void alu(Alu op, Size size, Register to, Register left, long immediate) {
    if (!op.takes(size, immediate)) {
      throw Fields.refusal("immediate", immediate);
    }
    if (op.isSum()) {
      Alu actual = immediate < 0 ? op.opposite() : op;
      int magnitude = (int) Math.abs(immediate);
      int high = magnitude >> Immediates.SUMMAND_BITS;
      int field = high == 0 ? magnitude : 1 << Immediates.SUMMAND_BITS | high;
      listing.add(actual, size, to, left, magnitude);
      int bits = 0x11000000 | (actual.bits & OPERATION_BITS) | field << 10;
      word(bits | left.generalOrSp() << 5 | result(op, to), size);
    } else {
      listing.add(op, size, to, left, new Bits(immediate));
      int bits =
          0x12000000 | (op.bits & OPERATION_BITS) | Immediates.logical(size, immediate) << 10;
      word(bits | left.general() << 5 | result(op, to), size);
    }
  }

  /**
   * Adds any number to a whole register, and keeps the flags. The stack pointer stays a multiple of
   * 16 throughout if the number is one.
   */
  public void addAny(Register to, Register from, long number) {
    long low = number % (1 << Immediates.SUMMAND_BITS);
    if (number == 0) {
      move(Size.DOUBLE, to, from);
    } else if (Alu.ADD.takes(Size.DOUBLE, number)) {
      alu(Alu.ADD, Size.DOUBLE, to, from, number);
    } else if (Alu.ADD.takes(Size.DOUBLE, number - low)) {
      alu(Alu.ADD, Size.DOUBLE, to, from, number - low);
      alu(Alu.ADD, Size.DOUBLE, to, to, low);
    } else {
      Fields.require(from != TEMPORARY, "register", from);
      moveImmediate(Size.DOUBLE, TEMPORARY, number);
      alu(Alu.ADD, Size.DOUBLE, to, from, TEMPORARY);
    }
  }

  /** Sets the flags by {@code left - right}. The left one may be the stack pointer. */
  public void compare(Size size, Register left, Register right) {
    alu(Alu.SUBS, size, ZR, left, right);
  }

  /** Sets the flags by {@code left - immediate}, for an immediate that a sum takes. */
  public void compare(Size size, Register left, long immediate) {
    alu(Alu.SUBS, size, ZR, left, immediate);
  }

  /** Copies a general register or the stack pointer. A whole one is not copied to itself. */
  public void move(Size size, Register to, Register from) {
    if (to == from && size == Size.DOUBLE) {
      return;
    }
    if (to == SP || from == SP) {
      alu(Alu.ADD, size, to, from, 0);
    } else {
      alu(Alu.ORR, size, to, ZR, from);
    }
  }

  /** Moves 16 bits to the quarter of a register with this index. */
  public void wide(Wide op, Size size, Register to, int bits, int quarter) {
    listing.add(op, size, to, new Bits(bits), new Modifier(Shift.LSL, quarter * Short.SIZE));
    int place = Fields.below(quarter, size.bits() / Short.SIZE) << 21;
    word(op.bits | place | Fields.below(bits, HALF_MASK + 1) << 5 | to.general(), size);
  }

  /** Makes a number in as few instructions as it can, at most four, and keeps the flags. */
  public void moveImmediate(Size size, Register to, long number) {
    if (size == Size.DOUBLE && number >>> Integer.SIZE == 0) {
      moveImmediate(Size.WORD, to, number);
      return;
    }
    int quarters = size.bits() / Short.SIZE;
    int zeros = 0;
    int ones = 0;
    for (int i = 0; i < quarters; i++) {
      zeros += quarter(number, i) == 0 ? 1 : 0;
      ones += quarter(number, i) == HALF_MASK ? 1 : 0;
    }
    if (quarters - Math.max(zeros, ones) > 1 && Alu.ORR.takes(size, number)) {
      alu(Alu.ORR, size, to, ZR, number);
      return;
    }
    int background = ones > zeros ? HALF_MASK : 0;
    int first = 0;
    while (first < quarters && quarter(number, first) == background) {
      first++;
    }
    first %= quarters;
    wide(
        ones > zeros ? Wide.MOVN : Wide.MOVZ, size, to, quarter(number, first) ^ background, first);
    for (int i = first + 1; i < quarters; i++) {
      if (quarter(number, i) != background) {
        wide(Wide.MOVK, size, to, quarter(number, i), i);
      }
    }
  }

  /**
   * Makes a number in a form that a host can rewrite. A word takes two instructions, its upper half
   * first. An address has 48 bits and takes three, its lowest quarter first.
   */
  public void patchableMove(Size size, Register to, long number) {
    if (size == Size.WORD) {
      wide(Wide.MOVZ, Size.DOUBLE, to, quarter(number, 1), 1);
      wide(Wide.MOVK, Size.DOUBLE, to, quarter(number, 0), 0);
      return;
    }
    Fields.require(quarter(number, 3) == 0, "address", number);
    for (int i = 0; i < 3; i++) {
      wide(i == 0 ? Wide.MOVZ : Wide.MOVK, Size.DOUBLE, to, quarter(number, i), i);
    }
  }

  /** Shifts or rotates by less than the size. */
  public void shift(Shift shift, Size size, Register to, Register from, int amount) {
    int rest = size.bits() - Fields.below(amount, size.bits());
    listing.add(shift, size, to, from, amount);
    switch (shift) {
      case LSL -> field(BitField.UBFIZ, size, to, from, amount, rest);
      case LSR -> field(BitField.UBFX, size, to, from, amount, rest);
      case ASR -> field(BitField.SBFX, size, to, from, amount, rest);
      case ROR -> registers(0x13800000 | size.wide() << 22 | amount << 10, size, to, from, from);
    }
  }

  /** Shifts or rotates by a register, modulo the size. */
  public void shift(Shift shift, Size size, Register to, Register from, Register amount) {
    listing.add(shift, size, to, from, amount);
    registers(0x1AC02000 | shift.encoding() << 10, size, to, from, amount);
  }

  /** Moves {@code width} bits from or to a position. */
  public void bitField(
      BitField op, Size size, Register to, Register from, int position, int width) {
    if (position + width == size.bits() && op != BitField.SBFIZ) {
      Shift same = op == BitField.UBFIZ ? Shift.LSL : op == BitField.UBFX ? Shift.LSR : Shift.ASR;
      shift(same, size, to, from, position);
    } else {
      listing.add(op, size, to, from, position, width);
      field(op, size, to, from, position, width);
    }
  }

  private void field(BitField op, Size size, Register to, Register from, int position, int width) {
    int last = Fields.below(width - 1, size.bits() - Fields.below(position, size.bits()));
    int rotation = op.extracts() ? position : -position & (size.bits() - 1);
    int top = op.extracts() ? position + last : last;
    int bits = op.bits | size.wide() << 22 | rotation << 16 | top << 10;
    word(bits | from.general() << 5 | to.general(), size);
  }

  /** An op on one register. */
  public void unary(Unary op, Size size, Register to, Register from) {
    listing.add(op, size, to, from);
    code.int32((size.wide() == 0 ? op.word : op.doubleWord) | from.general() << 5 | to.general());
  }

  /** An op on two registers that has no other form. */
  public void binary(Binary op, Size size, Register to, Register left, Register right) {
    listing.add(op, size, to, left, right);
    registers(op.bits, size, to, left, right);
  }

  /** {@code to = base ± left * right}. */
  public void multiply(
      Multiply op, Size size, Register to, Register left, Register right, Register base) {
    Size factors = op == Multiply.MADD || op == Multiply.MSUB ? size : Size.WORD;
    listing.add(op, size, to, new Sized(factors, left), new Sized(factors, right), base);
    registers(op.bits | base.general() << 10, size, to, left, right);
  }

  /** The first if the condition holds, and else what the op makes of the second. */
  public void choose(
      Choice op, Size size, Register to, Register first, Register second, ConditionCode holds) {
    listing.add(op, size, to, first, second, holds);
    registers(op.bits | holds.encoding() << 12, size, to, first, second);
  }

  private void registers(int bits, Size size, Register to, Register left, Register right) {
    word(bits | right.general() << 16 | left.general() << 5 | to.general(), size);
  }

  /** A template with its top bit set has no form for words. */
  private void word(int bits, Size size) {
    Fields.require(bits >= 0 || size == Size.DOUBLE, "size", size);
    code.int32(bits | size.wide() << 31);
  }

  private static int result(Alu op, Register to) {
    return op.setsFlags() ? to.general() : to.generalOrSp();
  }

  private static int quarter(long number, int index) {
    return (int) (number >>> (Short.SIZE * index)) & HALF_MASK;
  }
}
