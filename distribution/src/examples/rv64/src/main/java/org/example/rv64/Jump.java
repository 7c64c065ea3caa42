package org.example.rv64;

import dev.tenon.codegen.emit.CodeBuffer;
import dev.tenon.codegen.emit.Label;
import dev.tenon.codegen.emit.Piece;

/**
 * A jump or a branch that grows until it reaches. A branch goes 4 KiB. Beyond that, the opposite
 * branch skips a {@code jal}, which goes 1 MiB, or else an {@code auipc} and a {@code jalr}.
 */
final class Jump implements Piece {
  /** In place of a branch's bits. */
  static final int ALWAYS = 0;

  private static final int JAL = 0x6F;
  private static final int OPPOSITE = 1 << 12;

  private final int branch;
  private final Label target;

  /** How many instructions the unconditional part has. */
  private int jumps;

  Jump(int branch, Label target) {
    this.branch = branch;
    this.target = target;
    this.jumps = branch == ALWAYS ? 1 : 0;
  }

  @Override
  public int size(int offset) {
    return Integer.BYTES * (jumps + (branch == ALWAYS ? 0 : 1));
  }

  @Override
  public boolean grow(int offset) {
    int unused = Integer.SIZE - (jumps == 0 ? 13 : 21);
    boolean reaches = jumps == 2 || distance(offset) << unused >> unused == distance(offset);
    jumps += reaches ? 0 : 1;
    return !reaches;
  }

  @Override
  public void write(CodeBuffer out, int offset) {
    int distance = distance(offset);
    if (branch != ALWAYS) {
      int bits = jumps == 0 ? branch : branch ^ OPPOSITE;
      int to = jumps == 0 ? distance : size(offset);
      out.int32(
          bits | (to >> 12) << 31 | (to & 0x7E0) << 20 | (to & 0x1E) << 7 | (to & 0x800) >> 4);
    }
    if (jumps == 1) {
      int low = (distance & 0x7FE) << 20 | (distance & 0x800) << 9;
      out.int32(JAL | (distance >> 20) << 31 | low | (distance & 0xFF000));
    } else if (jumps == 2) {
      Assembler.relative(out, Opcode.JALR, Register.ZERO, Register.FAR, distance);
    }
  }

  /** From the instruction that names the target. */
  private int distance(int offset) {
    return target.offset() - offset - (branch != ALWAYS && jumps > 0 ? Integer.BYTES : 0);
  }
}
