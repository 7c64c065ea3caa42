package dev.tenon.target.aarch64.asm;

import dev.tenon.codegen.emit.CodeBuffer;
import dev.tenon.target.aarch64.asm.Listing.Sized;
import java.util.stream.Stream;

/** Writes the instructions for one float, which is a word, or one double. */
public final class FloatAssembler {
  private static final int[] INPUT_FIELDS = {5, 16, 10};

  private final CodeBuffer code;
  private final Listing listing;

  FloatAssembler(CodeBuffer code, Listing listing) {
    this.listing = listing;
    this.code = code;
  }

  /** Scalar arithmetic, with as many inputs as the op takes. */
  public void compute(Floating op, Size size, Register to, Register... inputs) {
    Fields.require(inputs.length == op.inputs, "inputs of", op);
    if (listing.isKept()) {
      listing.add(op, size, Stream.concat(Stream.of(to), Stream.of(inputs)).toArray());
    }
    int bits = op.bits | to.vector();
    for (int i = 0; i < inputs.length; i++) {
      bits |= inputs[i].vector() << INPUT_FIELDS[i];
    }
    word(bits, size);
  }

  /** Sets the flags. If an input is NaN they say NE, VS, HI, LT and LE, but not LO, LS or MI. */
  public void compare(Size size, Register left, Register right) {
    listing.add("fcmp", size, left, right);
    word(0x1E202000 | right.vector() << 16 | left.vector() << 5, size);
  }

  /** {@code fcmp} with 0.0. */
  public void compareWithZero(Size size, Register left) {
    listing.add("fcmp", size, left, 0.0);
    word(0x1E202008 | left.vector() << 5, size);
  }

  /** {@code fcsel}: the first if the condition holds, and else the second. */
  public void choose(Size size, Register to, Register first, Register second, ConditionCode holds) {
    listing.add("fcsel", size, to, first, second, holds);
    int registers = second.vector() << 16 | first.vector() << 5 | to.vector();
    word(0x1E200C00 | holds.encoding() << 12 | registers, size);
  }

  /** Makes a number for which there is an {@link Immediates#floating} immediate. */
  public void moveImmediate(Size size, Register to, long bits) {
    listing.add(Floating.FMOV, size, to, Listing.number(size, bits));
    word(0x1E201000 | Fields.below(Immediates.floating(size, bits), 256) << 13 | to.vector(), size);
  }

  /** Copies the bits from a general register to a vector register, or the other way. */
  public void moveBits(Size size, Register to, Register from) {
    listing.add(Floating.FMOV, size, to, from);
    int registers =
        to.isVector()
            ? 1 << 16 | from.general() << 5 | to.vector()
            : from.vector() << 5 | to.general();
    word(0x1E260000 | size.wide() << 31 | registers, size);
  }

  /** Converts a double to a float or a float to a double. The size is the input's. */
  public void convert(Size size, Register to, Register from) {
    listing.add("fcvt", size, new Sized(size == Size.WORD ? Size.DOUBLE : Size.WORD, to), from);
    word(0x1E224000 | (1 - size.wide()) << 15 | from.vector() << 5 | to.vector(), size);
  }

  /** {@code scvtf}: converts a signed integer. */
  public void fromInteger(Size size, Register to, Size integer, Register from) {
    listing.add("scvtf", size, to, new Sized(integer, from));
    word(0x1E220000 | integer.wide() << 31 | from.general() << 5 | to.vector(), size);
  }

  /** Converts as Java's cast does: towards zero, saturating, and NaN to zero. */
  public void toInteger(Size integer, Register to, Size size, Register from) {
    listing.add("fcvtzs", size, new Sized(integer, to), from);
    word(0x1E380000 | integer.wide() << 31 | from.vector() << 5 | to.general(), size);
  }

  private void word(int bits, Size size) {
    code.int32(bits | size.wide() << 22);
  }
}
