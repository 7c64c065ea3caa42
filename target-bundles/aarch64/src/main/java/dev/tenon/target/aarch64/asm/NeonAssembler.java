package dev.tenon.target.aarch64.asm;

import dev.tenon.codegen.emit.CodeBuffer;
import dev.tenon.target.aarch64.asm.Listing.Element;
import dev.tenon.target.aarch64.asm.Listing.Modifier;
import dev.tenon.target.aarch64.asm.Listing.Shaped;

/** Writes the instructions for vectors. */
public final class NeonAssembler {
  private static final int MOVE_IMMEDIATE = 0x4F000400;

  private final CodeBuffer code;
  private final Listing listing;

  NeonAssembler(CodeBuffer code, Listing listing) {
    this.listing = listing;
    this.code = code;
  }

  /** An op on two vectors. */
  public void binary(Neon op, Arrangement shape, Register to, Register left, Register right) {
    requireForm(op, shape, Neon.Form.BINARY, Neon.Form.WIDE_SUM);
    listing.neon(op, shape, to, left, right);
    word(op.bits | op.laneBits(shape.lane()) | right.vector() << 16, shape, to, left);
  }

  /** An op on one vector, lane by lane or across its lanes. */
  public void unary(Neon op, Arrangement shape, Register to, Register from) {
    requireForm(op, shape, Neon.Form.UNARY, Neon.Form.ACROSS);
    listing.neon(op, shape, to, from);
    word(op.bits | op.laneBits(shape.lane()), shape, to, from);
  }

  /** Shifts each lane by a constant. */
  public void shift(Neon op, Arrangement shape, Register to, Register from, int amount) {
    requireForm(op, shape, Neon.Form.LEFT, Neon.Form.WIDEN_LEFT);
    listing.neon(op, shape, to, from, amount);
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
    Arrangement shape = new Arrangement(Size.BYTE, full);
    listing.add(
        "ext",
        Size.BYTE,
        Shaped.of(shape, to),
        Shaped.of(shape, low),
        Shaped.of(shape, high),
        index);
    word(
        0x2E000000 | high.vector() << 16 | Fields.below(index, full ? 16 : 8) << 11,
        shape,
        to,
        low);
  }

  /** Fills all lanes from a general register. */
  public void duplicate(Arrangement shape, Register to, Register from) {
    listing.add("dup", shape.lane(), Shaped.of(shape, to), from);
    int bits = 0x0E000C00 | shape.fullBit() | element(shape.lane(), 0);
    code.int32(bits | from.general() << 5 | to.vector());
  }

  /** Fills all lanes from one lane. */
  public void duplicate(Arrangement shape, Register to, Register from, int lane) {
    listing.add("dup", shape.lane(), Shaped.of(shape, to), new Element(shape.lane(), from, lane));
    word(0x0E000400 | element(shape.lane(), lane), shape, to, from);
  }

  /** Sets one lane from a general register. */
  public void insert(Size size, Register to, int lane, Register from) {
    listing.add("ins", size, new Element(size, to, lane), from);
    code.int32(0x4E001C00 | element(size, lane) | from.general() << 5 | to.vector());
  }

  /** Sets one lane from the lowest lane of a vector. */
  public void insertLowest(Size size, Register to, int lane, Register from) {
    listing.add("ins", size, new Element(size, to, lane), new Element(size, from, 0));
    word(0x2E000400 | element(size, lane), Arrangement.BYTES, to, from);
  }

  /** Moves a lane to a general register. A byte or a half word is sign-extended to a word. */
  public void extract(Size size, Register to, Register from, int lane) {
    boolean signed = size.compareTo(Size.WORD) < 0;
    listing.add(signed ? "smov" : "umov", size, to, new Element(size, from, lane));
    int bits = signed ? 0x0E002C00 : 0x0E003C00 | size.wide() << 30;
    code.int32(bits | element(size, lane) | from.vector() << 5 | to.general());
  }

  /** Whether {@link #moveImmediate} can make a vector that has these bits twice. */
  public static boolean isImmediate(long bits) {
    return VectorImmediate.of(bits) != null;
  }

  /** Fills both halves of a register with these bits. */
  public void moveImmediate(Register to, long bits) {
    VectorImmediate form = VectorImmediate.of(bits);
    if (form == null) {
      throw Fields.refusal("immediate", bits);
    }
    Shaped all = Shaped.of(new Arrangement(form.lane(), true), to);
    listing.add(form.name(), form.lane(), all, form.shown(), new Modifier(Shift.LSL, form.shift()));
    code.int32(MOVE_IMMEDIATE | form.fields() | to.vector());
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
