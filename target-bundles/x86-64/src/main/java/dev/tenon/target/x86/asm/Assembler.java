package dev.tenon.target.x86.asm;

import dev.tenon.codegen.emit.CodeBuffer;
import dev.tenon.codegen.emit.Label;
import dev.tenon.target.x86.asm.Sse.Shape;

/**
 * Writes x86-64 instructions. Operands stand in Intel's order, destination first.
 *
 * <p>Each method writes one instruction, in its shortest encoding unless it says otherwise. It is
 * the caller who knows whether the CPU has the instruction, and who notes a patchable one.
 */
public final class Assembler {
  /** What a listing shows for an address that the host fills in. */
  private static final String PATCHED = "(patched)";

  private static final int OPERAND_SIZE_PREFIX = 0x66;
  private static final int LOCK_PREFIX = 0xF0;

  private final CodeBuffer code;
  private final Encoder encoder;
  private final Listing listing;
  private final boolean vex;
  private final PackedAssembler xmm;
  private final PackedAssembler ymm;

  /** With {@code vex}, instructions on vector registers get their AVX encodings. */
  public Assembler(CodeBuffer code, boolean vex) {
    this.code = code;
    this.encoder = new Encoder(code);
    this.listing = new Listing(code, vex);
    this.vex = vex;
    this.xmm = new PackedAssembler(code, encoder, listing, vex, false);
    this.ymm = new PackedAssembler(code, encoder, listing, vex, true);
  }

  /** Whether vector instructions can have a destination apart from their sources. */
  public boolean usesVex() {
    return vex;
  }

  /** The instructions on the narrowest registers that hold so many bytes. */
  public PackedAssembler packed(int bytes) {
    return bytes > Register.XMM_BYTES ? ymm : xmm;
  }

  /** {@code op destination, source}. */
  public void alu(Alu op, Size size, Register destination, Operand source) {
    listing.add(op, size, destination, source);
    sized(size, op.toRegister, destination, source);
  }

  /** {@code op [destination], source}. */
  public void alu(Alu op, Size size, Address destination, Register source) {
    listing.add(op, size, destination, source);
    sized(size, op.fromRegister, source, destination);
  }

  /** {@code op destination, immediate}. A 64-bit operation extends the immediate's sign. */
  public void alu(Alu op, Size size, Operand destination, int immediate) {
    listing.add(op, size, destination, immediate);
    if (op.hasShortImmediate() && size != Size.BYTE && immediate == (byte) immediate) {
      extended(size, op.withImmediate | 2, op.extension, destination, 1);
      code.int8(immediate);
    } else {
      aluFullImmediate(op, size, destination, immediate);
    }
  }

  /** As {@link #alu(Alu, Size, Operand, int)}, with room for any immediate to be patched in. */
  public void aluFullImmediate(Alu op, Size size, Operand destination, int immediate) {
    listing.add(op, size, destination, immediate);
    extended(size, op.withImmediate, op.extension, destination, Math.min(size.bytes(), 4));
    switch (size) {
      case BYTE -> code.int8(immediate);
      case WORD -> code.int16(immediate);
      case DWORD, QWORD -> code.int32(immediate);
    }
  }

  /** Sets all 64 bits of {@code destination} and leaves the flags alone. */
  public void moveImmediate(Register destination, long value) {
    if (value >>> 32 == 0) {
      moveImmediate32(destination, (int) value);
    } else if (value == (int) value) {
      alu(Alu.MOV, Size.QWORD, destination, (int) value);
    } else {
      moveImmediate64(destination, value);
    }
  }

  /** The move with a four-byte immediate, which clears the upper half. */
  public void moveImmediate32(Register destination, int value) {
    listing.add(Alu.MOV, Size.DWORD, destination, value);
    encoder.registerInOpcode(0, 0xB8, destination);
    code.int32(value);
  }

  /** The move with an eight-byte immediate. */
  public void moveImmediate64(Register destination, long value) {
    listing.add(Alu.MOV, Size.QWORD, destination, value);
    encoder.registerInOpcode(Encoder.REX_W, 0xB8, destination);
    code.int64(value);
  }

  /** {@code op operand}. */
  public void unary(Unary op, Size size, Operand operand) {
    listing.add(op, size, operand);
    extended(size, 0xF7, op.extension, operand, 0);
  }

  /** {@code op operand, count}. */
  public void shift(Shift op, Size size, Operand operand, int count) {
    listing.add(op, size, operand, count);
    if (count == 1) {
      extended(size, 0xD1, op.extension, operand, 0);
    } else {
      extended(size, 0xC1, op.extension, operand, 1);
      code.int8(count);
    }
  }

  /** {@code op operand, cl}. */
  public void shiftByCl(Shift op, Size size, Operand operand) {
    listing.add(op, size, operand, "cl");
    extended(size, 0xD3, op.extension, operand, 0);
  }

  /** {@code op destination, source}, where {@code size} is that of the destination. */
  public void compute(Compute op, Size size, Register destination, Operand source) {
    listing.compute(op, size, destination, source);
    int rex = wideRex(size) | (op.readsByte() ? Encoder.byteRex(source) : 0);
    encoder.legacy(op.prefix, rex, op.opcode, destination.encoding(), source, 0);
  }

  /** {@code imul destination, source, factor}. */
  public void multiply(Size size, Register destination, Operand source, int factor) {
    listing.add(Compute.IMUL, size, destination, source, factor);
    if (factor == (byte) factor) {
      encoder.legacy(0, wideRex(size), 0x6B, destination.encoding(), source, 1);
      code.int8(factor);
    } else {
      encoder.legacy(0, wideRex(size), 0x69, destination.encoding(), source, 4);
      code.int32(factor);
    }
  }

  /** {@code destination = source op other}. */
  public void bmi(Bmi op, Size size, Register destination, Operand source, Register other) {
    listing.add(
        op, size, destination, op == Bmi.ANDN ? other : source, op == Bmi.ANDN ? source : other);
    int wide = wideVex(size);
    encoder.vex(op.prefix, wide, op.opcode, destination.encoding(), other.encoding(), source, 0);
  }

  /** {@code blsi}, which keeps only the lowest set bit, or {@code blsr}, which clears it. */
  public void lowestBit(boolean keep, Size size, Register destination, Operand source) {
    listing.add(keep ? "blsi" : "blsr", size, destination, source);
    encoder.vex(0, wideVex(size), 0x0F38F3, keep ? 3 : 1, destination.encoding(), source, 0);
  }

  /** {@code rorx destination, source, count}, of BMI2. */
  public void rotateRight(Size size, Register destination, Operand source, int count) {
    listing.add("rorx", size, destination, source, count);
    encoder.vex(0xF2, wideVex(size), 0x0F3AF0, destination.encoding(), 0, source, 1);
    code.int8(count);
  }

  /** {@code bswap register}. */
  public void swapBytes(Size size, Register register) {
    listing.add("bswap", size, register);
    encoder.registerInOpcode(wideRex(size), 0x0FC8, register);
  }

  /** {@code setcc destination}, which writes one byte. */
  public void set(Condition condition, Operand destination) {
    listing.conditional("set", condition, Size.BYTE, destination);
    int opcode = 0x0F90 | condition.encoding();
    encoder.legacy(0, Encoder.byteRex(destination), opcode, 0, destination, 0);
  }

  /** {@code cmovcc destination, source}. */
  public void moveIf(Condition condition, Size size, Register destination, Operand source) {
    listing.conditional("cmov", condition, size, destination, source);
    int opcode = 0x0F40 | condition.encoding();
    encoder.legacy(0, wideRex(size), opcode, destination.encoding(), source, 0);
  }

  /** {@code xchg first, second}, of all 64 bits. */
  public void exchange(Register first, Register second) {
    listing.add(Atomic.XCHG, Size.QWORD, first, second);
    sized(Size.QWORD, Atomic.XCHG.opcode, second, first);
  }

  /** {@code lock op [address], register}. */
  public void atomic(Atomic op, Size size, Address address, Register register) {
    if (op.needsLock) {
      code.note(() -> "lock");
      code.int8(LOCK_PREFIX);
    }
    listing.add(op, size, address, register);
    sized(size, op.opcode, register, address);
  }

  /** {@code lock add [address], immediate}. */
  public void atomicAdd(Size size, Address address, int immediate) {
    code.note(() -> "lock");
    code.int8(LOCK_PREFIX);
    alu(Alu.ADD, size, address, immediate);
  }

  /** An instruction without operands. */
  public void plain(Plain op) {
    listing.add(op, Size.QWORD);
    encoder.opcode(op.bytes);
  }

  /** {@code push register}. */
  public void push(Register register) {
    listing.add("push", Size.QWORD, register);
    encoder.registerInOpcode(0, 0x50, register);
  }

  /** {@code pop register}. */
  public void pop(Register register) {
    listing.add("pop", Size.QWORD, register);
    encoder.registerInOpcode(0, 0x58, register);
  }

  /** {@code op register, source}, for the shapes LOAD and UNARY. */
  public void sse(Sse op, Register register, Operand source) {
    listing.scalar(op, register, null, source);
    require(op, op.shape() == Shape.UNARY || (op.shape() == Shape.LOAD && isMemory(source)));
    vector(op, register, 0, source, 0);
  }

  /** {@code op destination, first, second}, for the shapes BINARY and TERNARY. */
  public void sse(Sse op, Register destination, Register first, Operand second) {
    listing.scalar(op, destination, first, second);
    require(op, op.shape() == Shape.BINARY || (op.shape() == Shape.TERNARY && vex));
    require(op, vex || destination == first);
    vector(op, destination, first.encoding(), second, 0);
  }

  /** {@code op destination, first, second, immediate}, for the shape BINARY_IMMEDIATE. */
  public void sse(Sse op, Register destination, Register first, Operand second, int immediate) {
    listing.scalar(op, destination, first, second, immediate);
    require(op, op.shape() == Shape.BINARY_IMMEDIATE && (vex || destination == first));
    vector(op, destination, first.encoding(), second, 1);
    code.int8(immediate);
  }

  /** {@code op destination, source}, for the shapes STORE and EXTRACT. */
  public void sseStore(Sse op, Operand destination, Register source) {
    listing.scalar(op, destination, null, source);
    require(
        op, op.shape() == Shape.EXTRACT || (op.shape() == Shape.STORE && isMemory(destination)));
    vector(op, source, 0, destination, 0);
  }

  /** {@code jmp target}. */
  public void jump(Label target) {
    listing.add("jmp", Size.QWORD, target);
    code.add(new Jump(null, target));
  }

  /** {@code jmp target}, through a register or memory. */
  public void jump(Operand target) {
    listing.add("jmp", Size.QWORD, target);
    encoder.legacy(0, 0, 0xFF, 4, target, 0);
  }

  /** {@code jcc target}. */
  public void jumpIf(Condition condition, Label target) {
    listing.conditional("j", condition, Size.QWORD, target);
    code.add(new Jump(condition, target));
  }

  /** {@code call target}, through a register or memory. */
  public void call(Operand target) {
    listing.add("call", Size.QWORD, target);
    encoder.legacy(0, 0, 0xFF, 2, target, 0);
  }

  /** A five-byte call of the next instruction, for a host to redirect. */
  public void patchableCall() {
    listing.add("call", Size.QWORD, PATCHED);
    encoder.opcode(0xE8);
    code.int32(0);
  }

  /** A {@code lea} of the next instruction, whose last four bytes are for a host to redirect. */
  public void patchableAddress(Register destination) {
    listing.add("lea", Size.QWORD, destination, PATCHED);
    Label next = new Label();
    encoder.legacy(
        0, Encoder.REX_W, Compute.LEA.opcode, destination.encoding(), Address.of(next), 0);
    code.bind(next);
  }

  /** A five-byte jump to the next instruction, for a host to redirect. */
  public void patchableJump() {
    listing.add("jmp", Size.QWORD, PATCHED);
    encoder.opcode(0xE9);
    code.int32(0);
  }

  /** A six-byte conditional jump to the next instruction, for a host to redirect. */
  public void patchableJumpIf(Condition condition) {
    listing.conditional("j", condition, Size.QWORD, PATCHED);
    encoder.opcode(0x0F80 | condition.encoding());
    code.int32(0);
  }

  /** Fills {@code size} bytes with nops; up to nine bytes make one instruction. */
  public void nop(int size) {
    code.note(() -> "nop");
    Padding.nops(code, size);
  }

  /** Pads with nops until the byte {@code skew} bytes ahead is aligned to this power of two. */
  public void align(int alignment, int skew) {
    code.note(() -> "nop");
    code.add(new Padding(alignment, skew));
  }

  /** Pads with nops if the code that follows, between these labels, then fits within one line. */
  public void keepWithinLine(Label start, Label end, int line) {
    code.add(new LoopPadding(start, end, line));
  }

  private void sized(Size size, int wideOpcode, Register register, Operand operand) {
    int rex = size == Size.BYTE ? Encoder.byteRex(register) : 0;
    inAnySize(size, rex, wideOpcode, register.encoding(), operand, 0);
  }

  private void extended(Size size, int wideOpcode, int extension, Operand operand, int immediate) {
    inAnySize(size, 0, wideOpcode, extension, operand, immediate);
  }

  private void inAnySize(
      Size size, int rex, int opcode, int field, Operand operand, int immediateBytes) {
    switch (size) {
      case BYTE ->
          encoder.legacy(
              0, rex | Encoder.byteRex(operand), opcode - 1, field, operand, immediateBytes);
      case WORD -> encoder.legacy(OPERAND_SIZE_PREFIX, 0, opcode, field, operand, immediateBytes);
      case DWORD, QWORD -> encoder.legacy(0, wideRex(size), opcode, field, operand, immediateBytes);
    }
  }

  private void vector(Sse op, Register register, int extra, Operand operand, int immediateBytes) {
    int field = register.encoding();
    if (vex) {
      encoder.vex(
          op.prefix, op.wide ? Encoder.VEX_W : 0, op.opcode, field, extra, operand, immediateBytes);
    } else {
      int rex = op.wide ? Encoder.REX_W : 0;
      encoder.legacy(op.prefix, rex, op.opcode, field, operand, immediateBytes);
    }
  }

  private static int wideRex(Size size) {
    return switch (size) {
      case DWORD -> 0;
      case QWORD -> Encoder.REX_W;
      case BYTE, WORD -> throw new IllegalArgumentException("the instruction has no size " + size);
    };
  }

  private static int wideVex(Size size) {
    return wideRex(size) == 0 ? 0 : Encoder.VEX_W;
  }

  private static boolean isMemory(Operand operand) {
    return operand instanceof Address;
  }

  private static void require(Sse op, boolean operandsFit) {
    if (!operandsFit) {
      throw new IllegalArgumentException(op + " has no encoding with these operands");
    }
  }
}
