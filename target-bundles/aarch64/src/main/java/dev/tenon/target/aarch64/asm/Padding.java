package dev.tenon.target.aarch64.asm;

import dev.tenon.codegen.emit.CodeBuffer;
import dev.tenon.codegen.emit.Piece;

/** Nops up to a boundary. */
record Padding(int alignment) implements Piece {
  @Override
  public int size(int offset) {
    return -offset & (alignment - 1);
  }

  @Override
  public void write(CodeBuffer out, int offset) {
    for (int left = size(offset); left > 0; left -= Integer.BYTES) {
      out.int32(Plain.NOP.bits);
    }
  }
}
