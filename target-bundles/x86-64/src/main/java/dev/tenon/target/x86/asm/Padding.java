package dev.tenon.target.x86.asm;

import dev.tenon.codegen.emit.CodeBuffer;
import dev.tenon.codegen.emit.Piece;
import java.util.HexFormat;

/** The nops that bring the byte {@code skew} bytes further on to a multiple of the alignment. */
record Padding(int alignment, int skew) implements Piece {
  /** The nop of each length that Intel's manual recommends. */
  private static final byte[][] NOPS = {
    bytes("90"),
    bytes("66 90"),
    bytes("0F 1F 00"),
    bytes("0F 1F 40 00"),
    bytes("0F 1F 44 00 00"),
    bytes("66 0F 1F 44 00 00"),
    bytes("0F 1F 80 00 00 00 00"),
    bytes("0F 1F 84 00 00 00 00 00"),
    bytes("66 0F 1F 84 00 00 00 00 00"),
  };

  private static byte[] bytes(String text) {
    return HexFormat.ofDelimiter(" ").parseHex(text);
  }

  /** Fills {@code size} bytes with as few instructions as possible. */
  static void nops(CodeBuffer out, int size) {
    for (int left = size; left > 0; left -= NOPS.length) {
      for (byte part : NOPS[Math.min(left, NOPS.length) - 1]) {
        out.int8(part);
      }
    }
  }

  @Override
  public int size(int offset) {
    return -(offset + skew) & (alignment - 1);
  }

  @Override
  public void write(CodeBuffer out, int offset) {
    nops(out, size(offset));
  }
}
