package org.example.rv64;

import static org.example.rv64.Register.RA;
import static org.example.rv64.Register.SP;

import dev.tenon.code.ObjectFormat;
import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.link.CFrame;
import dev.tenon.codegen.mir.Frame;
import java.util.Map;

/** The instructions of a frame, of a call and of a constant's address, with their relocations. */
final class Rv64Frame extends CFrame {
  private static final int EM_RISCV = 243;
  private static final int FLOAT_ABI_DOUBLE = 4;
  private static final int R_64 = 2;
  private static final int R_CALL_PLT = 19;
  private static final int R_PCREL_HI20 = 23;
  private static final int R_PCREL_LO12_I = 24;
  private static final int R_32_PCREL = 57;

  static final ObjectFormat FORMAT =
      new ObjectFormat(
          EM_RISCV,
          FLOAT_ABI_DOUBLE,
          Map.of(
              R_64, "R_RISCV_64",
              R_CALL_PLT, "R_RISCV_CALL_PLT",
              R_PCREL_HI20, "R_RISCV_PCREL_HI20",
              R_PCREL_LO12_I, "R_RISCV_PCREL_LO12_I",
              R_32_PCREL, "R_RISCV_32_PCREL"),
          R_64,
          R_32_PCREL,
          SP.number(),
          RA.number(),
          0,
          Integer.BYTES);

  private final Assembly assembly;
  private final Assembler asm;
  private int marks;

  Rv64Frame(Frame body, Assembly assembly) {
    super(body, 1L << RA.number(), FORMAT, assembly);
    this.assembly = assembly;
    this.asm = new Assembler(assembly.code());
  }

  @Override
  protected void moveStack(int bytes) {
    asm.add(SP, SP, bytes);
  }

  @Override
  protected void store(int number, int offset) {
    Register register = Register.of(number);
    asm.access(register.isFloat() ? Opcode.FSD : Opcode.SD, register, SP, offset);
  }

  @Override
  protected void load(int number, int offset) {
    Register register = Register.of(number);
    asm.access(register.isFloat() ? Opcode.FLD : Opcode.LD, register, SP, offset);
  }

  @Override
  protected void ret() {
    asm.access(Opcode.JALR, Register.ZERO, RA, 0);
  }

  @Override
  protected void callSymbol(String symbol) {
    assembly.relocate(0, R_CALL_PLT, symbol, 0);
    asm.upper(Opcode.AUIPC, RA, 0);
    asm.access(Opcode.JALR, RA, RA, 0);
  }

  /** The relocation of the low bits names not the symbol, but the place of the high ones. */
  @Override
  protected void addressSymbol(int number, String symbol) {
    Register register = Register.of(number);
    String high = ".Lhigh" + marks++;
    assembly.mark(high);
    assembly.relocate(0, R_PCREL_HI20, symbol, 0);
    asm.upper(Opcode.AUIPC, register, 0);
    assembly.relocate(0, R_PCREL_LO12_I, high, 0);
    asm.add(register, register, 0);
  }

  @Override
  protected int dwarfNumber(int register) {
    return register;
  }
}
