package org.example.rv64;

import static org.example.rv64.Register.FAR;
import static org.example.rv64.Register.ZERO;

import dev.tenon.codegen.emit.CodeBuffer;
import dev.tenon.codegen.emit.Label;
import dev.tenon.codegen.emit.Piece;
import java.util.function.Supplier;
import org.example.rv64.Opcode.Format;

/** Writes instructions, each with a note of its text. The destination comes first. */
record Assembler(CodeBuffer code) {
  private static final int FENCE_RW_RW = 0x0330000F;

  /** Where each register of an instruction goes: rd, rs1, rs2 and rs3. */
  private static final int[] FIELDS = {7, 15, 20, 27};

  /** Whether a number fits an immediate or an offset. */
  static boolean isSmall(long value) {
    return value == low(value);
  }

  /** An instruction on two, three or four registers. */
  void op(Opcode op, Register... registers) {
    require(op, op.format.ordinal() - Format.UNARY.ordinal() + 2 == registers.length);
    int bits = op.bits;
    StringBuilder text = new StringBuilder(op.toString());
    for (int i = 0; i < registers.length; i++) {
      bits |= registers[i].encoding() << FIELDS[i];
      text.append(i == 0 ? " " : ", ").append(registers[i]);
    }
    write(bits, () -> text + op.rounding());
  }

  void immediate(Opcode op, Register to, Register from, int value) {
    require(op, op.format == Format.IMMEDIATE && isSmall(value));
    write(withImmediate(op, to, from, value), () -> op + " " + to + ", " + from + ", " + value);
  }

  /** An instruction whose operand is the upper twenty bits of an int. */
  void upper(Opcode op, Register to, int value) {
    require(op, op.format == Format.UPPER && low(value) == 0);
    write(op.bits | to.encoding() << 7 | value, () -> op + " " + to + ", " + (value >>> 12));
  }

  /** A load, a store or {@code jalr}, with any offset. */
  void access(Opcode op, Register register, Register base, int offset) {
    require(op, op.format == Format.LOAD || op.format == Format.STORE);
    if (!isSmall(offset)) {
      add(FAR, base, offset);
      access(op, register, FAR, 0);
      return;
    }
    int stored = (offset >> 5) << 25 | register.encoding() << 20 | (offset & 31) << 7;
    write(
        op.format == Format.LOAD
            ? withImmediate(op, register, base, offset)
            : op.bits | base.encoding() << 15 | stored,
        () -> op + " " + register + ", " + offset + "(" + base + ")");
  }

  /** Adds any int to a long. */
  void add(Register to, Register from, int value) {
    if (isSmall(value)) {
      immediate(Opcode.ADDI, to, from, value);
    } else {
      constant(FAR, value);
      op(Opcode.ADD, to, from, FAR);
    }
  }

  /** Builds any number from the top down, twelve bits or more at a time. */
  void constant(Register to, long value) {
    long rest = value - low(value);
    if (rest == 0) {
      immediate(Opcode.ADDI, to, ZERO, low(value));
      return;
    }
    if (value == (int) value) {
      upper(Opcode.LUI, to, (int) rest);
    } else {
      int zeros = Long.numberOfTrailingZeros(rest);
      constant(to, rest >> zeros);
      immediate(Opcode.SLLI, to, to, zeros);
    }
    if (low(value) != 0) {
      // Just below the greatest int, the upper part has the wrong sign until the sum wraps around.
      immediate(value == (int) value ? Opcode.ADDIW : Opcode.ADDI, to, to, low(value));
    }
  }

  /** The address of a label of this function. */
  void address(Register to, Label label) {
    code.note(() -> "lla " + to + ", " + Integer.toHexString(label.offset()));
    code.add(new Address(to, label));
  }

  /** Orders all accesses before it with all after it. */
  void fence() {
    write(FENCE_RW_RW, () -> "fence rw, rw");
  }

  void jump(Label target) {
    code.note(() -> "j " + Integer.toHexString(target.offset()));
    code.add(new Jump(Jump.ALWAYS, target));
  }

  void branch(Opcode op, Register left, Register right, Label target) {
    require(op, op.format == Format.BRANCH);
    code.note(() -> op + " " + left + ", " + right + ", " + Integer.toHexString(target.offset()));
    code.add(new Jump(op.bits | left.encoding() << 15 | right.encoding() << 20, target));
  }

  /** Writes {@code auipc}, and an instruction that adds the rest of the distance to its result. */
  static void relative(CodeBuffer out, Opcode op, Register to, Register via, int distance) {
    out.int32(Opcode.AUIPC.bits | via.encoding() << 7 | (distance - low(distance)));
    out.int32(withImmediate(op, to, via, low(distance)));
  }

  private void write(int bits, Supplier<String> text) {
    code.note(text);
    code.int32(bits);
  }

  private static int withImmediate(Opcode op, Register to, Register from, int value) {
    return op.bits | to.encoding() << 7 | from.encoding() << 15 | value << 20;
  }

  /** The lowest twelve bits, with their sign. */
  private static int low(long value) {
    return (int) value << 20 >> 20;
  }

  private static void require(Opcode op, boolean operandsFit) {
    if (!operandsFit) {
      throw new IllegalArgumentException(op + " has no encoding with these operands");
    }
  }

  private record Address(Register to, Label label) implements Piece {
    @Override
    public int size(int offset) {
      return 2 * Integer.BYTES;
    }

    @Override
    public void write(CodeBuffer out, int offset) {
      relative(out, Opcode.ADDI, to, to, label.offset() - offset);
    }
  }
}
