package dev.tenon.target.x86.asm;

import dev.tenon.codegen.emit.CodeBuffer;
import dev.tenon.codegen.emit.Label;
import dev.tenon.codegen.emit.Piece;
import org.jspecify.annotations.Nullable;

/** A jump to a label, two bytes long for as long as that reaches. */
final class Jump implements Piece {
  private static final int SHORT_SIZE = 2;

  private final @Nullable Condition condition;
  private final Label target;
  private boolean isShort = true;

  Jump(@Nullable Condition condition, Label target) {
    this.condition = condition;
    this.target = target;
  }

  @Override
  public int size(int offset) {
    return isShort ? SHORT_SIZE : condition == null ? 5 : 6;
  }

  @Override
  public boolean grow(int offset) {
    int distance = distance(offset);
    if (isShort && distance != (byte) distance) {
      isShort = false;
      return true;
    }
    return false;
  }

  @Override
  public void write(CodeBuffer out, int offset) {
    if (isShort) {
      out.int8(condition == null ? 0xEB : 0x70 | condition.encoding());
      out.int8(distance(offset));
      return;
    }
    if (condition == null) {
      out.int8(0xE9);
    } else {
      out.int8(0x0F);
      out.int8(0x80 | condition.encoding());
    }
    out.int32(distance(offset));
  }

  private int distance(int offset) {
    return target.offset() - (offset + size(offset));
  }
}
