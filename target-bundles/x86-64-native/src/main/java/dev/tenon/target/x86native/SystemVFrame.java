package dev.tenon.target.x86native;

import static dev.tenon.target.x86.asm.Register.RSP;
import static dev.tenon.target.x86.asm.Size.QWORD;

import dev.tenon.code.ObjectFormat;
import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.link.CFrame;
import dev.tenon.codegen.mir.Frame;
import dev.tenon.target.x86.asm.Address;
import dev.tenon.target.x86.asm.Alu;
import dev.tenon.target.x86.asm.Assembler;
import dev.tenon.target.x86.asm.Plain;
import dev.tenon.target.x86.asm.Register;
import java.util.Locale;
import java.util.Map;

/** The instructions of a frame, of a call and of a constant's address, with their relocations. */
final class SystemVFrame extends CFrame {
  private static final int EM_X86_64 = 62;
  private static final int R_64 = 1;
  static final int R_PC32 = 2;
  static final int R_PLT32 = 4;

  /** DWARF has the first eight general registers in an order of its own. */
  private static final int[] DWARF = {0, 2, 1, 3, 7, 6, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15};

  private static final int RETURN_ADDRESS_COLUMN = 16;

  /** That of a cache line, so that no short loop and no constant need straddle two. */
  static final int CODE_ALIGNMENT = 64;

  static final ObjectFormat FORMAT =
      new ObjectFormat(
          EM_X86_64,
          0,
          Map.of(R_64, "R_X86_64_64", R_PC32, "R_X86_64_PC32", R_PLT32, "R_X86_64_PLT32"),
          R_64,
          R_PC32,
          DWARF[RSP.number()],
          RETURN_ADDRESS_COLUMN,
          Long.BYTES,
          CODE_ALIGNMENT);

  private final Assembly assembly;
  private final Assembler asm;

  SystemVFrame(Frame body, Assembly assembly, Assembler asm) {
    super(body, 0, FORMAT, assembly);
    this.assembly = assembly;
    this.asm = asm;
  }

  @Override
  protected void moveStack(int bytes) {
    asm.alu(bytes < 0 ? Alu.SUB : Alu.ADD, QWORD, RSP, Math.abs(bytes));
  }

  @Override
  protected void store(int register, int offset) {
    asm.alu(Alu.MOV, QWORD, Address.of(RSP, offset), Register.of(register));
  }

  @Override
  protected void load(int register, int offset) {
    asm.alu(Alu.MOV, QWORD, Register.of(register), Address.of(RSP, offset));
  }

  @Override
  protected void ret() {
    asm.plain(Plain.RET);
  }

  @Override
  protected void callSymbol(String symbol) {
    asm.patchableCall();
    assembly.code().amendNote(() -> "call " + symbol);
    relocateEnd(R_PLT32, symbol);
  }

  @Override
  protected void addressSymbol(int register, String symbol) {
    Register to = Register.of(register);
    asm.patchableAddress(to);
    assembly
        .code()
        .amendNote(() -> "lea " + to.name().toLowerCase(Locale.ROOT) + ", [" + symbol + "]");
    relocateEnd(R_PC32, symbol);
  }

  @Override
  protected int dwarfNumber(int register) {
    return DWARF[register];
  }

  /** The last four bytes are a distance from the end of their instruction. */
  private void relocateEnd(int type, String symbol) {
    assembly.relocate(-Integer.BYTES, type, symbol, -Integer.BYTES);
  }
}
