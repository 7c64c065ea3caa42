package dev.tenon.target.x86.asm;

import dev.tenon.codegen.emit.CodeBuffer;
import dev.tenon.codegen.emit.Label;
import dev.tenon.codegen.emit.Piece;

/**
 * The nops that keep a loop within one line of code, if it fits into one. The processor fetches a
 * line at a time, so a short loop that lies across two can take half as long again.
 */
final class LoopPadding implements Piece {
  private final Label start;
  private final Label end;
  private final int line;
  private boolean needed;

  LoopPadding(Label start, Label end, int line) {
    this.start = start;
    this.end = end;
    this.line = line;
  }

  @Override
  public int size(int offset) {
    return needed ? -offset & (line - 1) : 0;
  }

  @Override
  public boolean grow(int offset) {
    int length = end.offset() - start.offset();
    if (needed || length > line || offset % line + length <= line) {
      return false;
    }
    needed = true;
    return true;
  }

  @Override
  public void write(CodeBuffer out, int offset) {
    Padding.nops(out, size(offset));
  }
}
