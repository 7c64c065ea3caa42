package dev.tenon.target.aarch64.asm;

import dev.tenon.codegen.emit.CodeBuffer;
import dev.tenon.codegen.emit.Label;
import dev.tenon.codegen.emit.Piece;
import org.jspecify.annotations.Nullable;

/**
 * Takes the address of a label, or loads what is there. One instruction reaches 1 MB. Beyond that,
 * a sum carries the address to 16 MB, and does not depend on where a page starts.
 */
final class Relative implements Piece {
  private static final int ADR = 0x10000000;
  private static final int NEAR_BITS = 21;

  private final Register to;
  private final @Nullable Size loaded;
  private final Label target;
  private boolean far;
  private int distance;

  /** With no size, it is the address that is wanted. */
  Relative(Register to, @Nullable Size loaded, Label target) {
    this.to = to;
    this.loaded = loaded;
    this.target = target;
  }

  @Override
  public int size(int offset) {
    return Integer.BYTES * (!far ? 1 : loaded == null ? 2 : 3);
  }

  @Override
  public boolean grow(int offset) {
    if (far || Fields.fitsSigned(target.offset() - offset, NEAR_BITS)) {
      return false;
    }
    far = true;
    return true;
  }

  @Override
  public void write(CodeBuffer out, int offset) {
    distance = target.offset() - offset;
    if (far) {
      Register address = carrier();
      int low = low();
      out.int32(adr(address, low));
      Assembler asm = new Assembler(out);
      asm.alu(Alu.ADD, Size.DOUBLE, address, address, distance - low);
      if (loaded != null) {
        asm.load(loaded, to, Address.of(address, 0));
      }
    } else if (loaded == null) {
      out.int32(adr(to, distance));
    } else {
      int kind = Fields.below(loaded.shift() - Size.WORD.shift(), to.isVector() ? 3 : 2);
      int format = to.isVector() ? 0x1C000000 : 0x18000000;
      out.int32(format | kind << 30 | Fields.signed(distance >> 2, 19) << 5 | to.data());
    }
  }

  /** The listing, once the code is written. */
  String text() {
    if (!far) {
      return Listing.line(
          loaded == null ? "adr" : "ldr", loaded == null ? Size.DOUBLE : loaded, to, target);
    }
    int rest = distance - low();
    return Listing.line("adr", Size.DOUBLE, carrier(), low())
        + "; "
        + Listing.line(
            rest < 0 ? Alu.SUB : Alu.ADD, Size.DOUBLE, carrier(), carrier(), Math.abs(rest))
        + (loaded == null ? "" : "; " + Listing.line("ldr", loaded, to, Address.of(carrier(), 0)));
  }

  /** The register that gets a far address. */
  private Register carrier() {
    return to.isVector() ? Assembler.TEMPORARY : to;
  }

  /** The part of a far distance that {@code adr} covers. */
  private int low() {
    return distance & ((1 << Immediates.SUMMAND_BITS) - 1);
  }

  private static int adr(Register to, int distance) {
    return ADR | (distance & 3) << 29 | Fields.signed(distance >> 2, 19) << 5 | to.general();
  }
}
