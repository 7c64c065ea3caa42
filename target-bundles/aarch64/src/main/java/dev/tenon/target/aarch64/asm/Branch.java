package dev.tenon.target.aarch64.asm;

import dev.tenon.codegen.emit.CodeBuffer;
import dev.tenon.codegen.emit.Label;
import dev.tenon.codegen.emit.Piece;
import java.util.Arrays;

/**
 * A jump to a label. A conditional one that does not reach becomes the opposite test around an
 * unconditional jump, which reaches 128 MB.
 */
final class Branch implements Piece {
  static final int ALWAYS = 0x14000000;
  static final int ON_FLAGS = 0x54000000;
  static final int ON_ZERO = 0x34000000;
  static final int ON_BIT = 0x36000000;

  /** The bit that turns a test of a register round. */
  static final int IF_SET = 1 << 24;

  private static final int FAR_BITS = 26;

  private final int format;
  private final int operands;
  private final Label target;
  private boolean far;

  Branch(int format, int operands, Label target) {
    this.format = format;
    this.operands = operands;
    this.target = target;
  }

  @Override
  public int size(int offset) {
    return far ? 2 * Integer.BYTES : Integer.BYTES;
  }

  @Override
  public boolean grow(int offset) {
    if (far || format == ALWAYS || Fields.fitsSigned(distance(offset), nearBits())) {
      return false;
    }
    far = true;
    return true;
  }

  @Override
  public void write(CodeBuffer out, int offset) {
    if (format == ALWAYS) {
      out.int32(ALWAYS | Fields.signed(distance(offset), FAR_BITS));
    } else if (far) {
      out.int32(format | (operands ^ (format == ON_FLAGS ? 1 : IF_SET)) | 2 << 5);
      out.int32(ALWAYS | Fields.signed(distance(offset) - 1, FAR_BITS));
    } else {
      out.int32(format | operands | Fields.signed(distance(offset), nearBits()) << 5);
    }
  }

  /** The listing, once the code is laid out. A condition stands for the jump on it. */
  String text(Object name, Object opposite, Size size, Object... tested) {
    Object[] shown = Arrays.copyOf(tested, tested.length + 1);
    shown[tested.length] = far ? ".+8" : target;
    String test =
        Listing.line((format == ON_FLAGS ? "b." : "") + (far ? opposite : name), size, shown);
    return far ? test + "; " + Listing.line("b", size, target) : test;
  }

  private int nearBits() {
    return format == ON_BIT ? 14 : 19;
  }

  private int distance(int offset) {
    return (target.offset() - offset) / Integer.BYTES;
  }
}
