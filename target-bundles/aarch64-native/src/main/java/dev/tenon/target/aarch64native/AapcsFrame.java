package dev.tenon.target.aarch64native;

import static dev.tenon.target.aarch64.asm.Register.LR;
import static dev.tenon.target.aarch64.asm.Register.SP;
import static dev.tenon.target.aarch64.asm.Size.DOUBLE;

import dev.tenon.code.ObjectFormat;
import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.link.CFrame;
import dev.tenon.codegen.mir.Frame;
import dev.tenon.codegen.mir.RegisterFile;
import dev.tenon.target.aarch64.asm.Address;
import dev.tenon.target.aarch64.asm.Alu;
import dev.tenon.target.aarch64.asm.Assembler;
import dev.tenon.target.aarch64.asm.Plain;
import dev.tenon.target.aarch64.asm.Register;
import java.util.Map;

/** The instructions of a frame, of a call and of a constant's address, with their relocations. */
final class AapcsFrame extends CFrame {
  private static final int EM_AARCH64 = 183;
  private static final int R_ABS64 = 257;
  private static final int R_PREL32 = 261;
  static final int R_PAGE = 275;
  static final int R_WITHIN_PAGE = 277;
  static final int R_CALL26 = 283;

  /** The number of v0 in DWARF. General registers have their own numbers there. */
  private static final int DWARF_VECTORS = 64;

  static final ObjectFormat FORMAT =
      new ObjectFormat(
          EM_AARCH64,
          0,
          Map.of(
              R_ABS64, "R_AARCH64_ABS64",
              R_PREL32, "R_AARCH64_PREL32",
              R_PAGE, "R_AARCH64_ADR_PREL_PG_HI21",
              R_WITHIN_PAGE, "R_AARCH64_ADD_ABS_LO12_NC",
              R_CALL26, "R_AARCH64_CALL26"),
          R_ABS64,
          R_PREL32,
          SP.number(),
          LR.number(),
          0,
          Register.VECTOR_BYTES);

  private final Assembly assembly;
  private final Assembler asm;

  AapcsFrame(Frame body, Assembly assembly, Assembler asm) {
    super(body, RegisterFile.setOf(LR.number()), FORMAT, assembly);
    this.assembly = assembly;
    this.asm = asm;
  }

  @Override
  protected void moveStack(int bytes) {
    asm.alu(Alu.ADD, DOUBLE, SP, SP, bytes);
  }

  @Override
  protected void store(int register, int offset) {
    asm.store(DOUBLE, Register.of(register), Address.of(SP, offset));
  }

  @Override
  protected void load(int register, int offset) {
    asm.load(DOUBLE, Register.of(register), Address.of(SP, offset));
  }

  @Override
  protected void storePair(int first, int second, int offset) {
    if (areAlike(first, second)) {
      asm.storePair(DOUBLE, Register.of(first), Register.of(second), Address.of(SP, offset));
    } else {
      super.storePair(first, second, offset);
    }
  }

  @Override
  protected void loadPair(int first, int second, int offset) {
    if (areAlike(first, second)) {
      asm.loadPair(DOUBLE, Register.of(first), Register.of(second), Address.of(SP, offset));
    } else {
      super.loadPair(first, second, offset);
    }
  }

  @Override
  protected void ret() {
    asm.plain(Plain.RET);
  }

  /** The linker puts a veneer before a callee that is out of reach. */
  @Override
  protected void callSymbol(String symbol) {
    assembly.relocate(0, R_CALL26, symbol, 0);
    assembly.code().note(() -> "bl " + symbol);
    asm.plain(Plain.PATCHABLE_CALL);
  }

  @Override
  protected void addressSymbol(int register, String symbol) {
    assembly.relocate(0, R_PAGE, symbol, 0);
    assembly.relocate(Integer.BYTES, R_WITHIN_PAGE, symbol, 0);
    asm.patchableAddress(Register.of(register));
    assembly
        .code()
        .amendNote(
            () -> "adrp x%1$d, %2$s; add x%1$d, x%1$d, :lo12:%2$s".formatted(register, symbol));
  }

  @Override
  protected int dwarfNumber(int register) {
    return Register.of(register).isVector()
        ? DWARF_VECTORS + register - Register.V0.number()
        : register;
  }

  private static boolean areAlike(int first, int second) {
    return Register.of(first).isVector() == Register.of(second).isVector();
  }
}
