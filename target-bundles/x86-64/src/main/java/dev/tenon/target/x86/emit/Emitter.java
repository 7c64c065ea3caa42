package dev.tenon.target.x86.emit;

import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.emit.CpuEmitter;
import dev.tenon.codegen.emit.Label;
import dev.tenon.codegen.link.FrameCode;
import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.Move;
import dev.tenon.codegen.mir.Place;
import dev.tenon.target.x86.asm.Address;
import dev.tenon.target.x86.asm.Assembler;
import dev.tenon.target.x86.asm.Operand;
import dev.tenon.target.x86.asm.Plain;
import dev.tenon.target.x86.asm.Register;
import dev.tenon.target.x86.link.FunctionLinkage;

/** Writes one function with the x86-64 assembler. */
public final class Emitter extends CpuEmitter<Emitter> {
  private static final int LOOP_ALIGNMENT = 16;

  private final Assembler assembler;
  private final int codeAlignment;

  /** With {@code vex}, floating-point instructions get their AVX encodings. */
  public Emitter(MachineFunction function, FunctionLinkage linkage, boolean vex) {
    Assembly assembly = assemblyFor(function);
    Assembler asm = new Assembler(assembly.code(), vex);
    FrameCode frame = linkage.frame(function.frame(), assembly, asm);
    super(function, assembly, frame, Register.XMM0.number());
    assembler = asm;
    codeAlignment = linkage.codeAlignment();
  }

  @Override
  public void alignLoop() {
    assembler.align(LOOP_ALIGNMENT, 0);
    Label end = blocks().endOfLoop();
    if (end != null) {
      assembler.keepWithinLine(blocks().start(), end, codeAlignment);
    }
  }

  @Override
  protected void move(Move move) {
    Moves.write(function(), move, this);
  }

  @Override
  public void jump(Label target) {
    assembler.jump(target);
  }

  /** If other code has SSE instructions, upper halves that are in use would make each slow. */
  @Override
  public void releaseVectors() {
    if (assembly().vectorBytes() > Register.XMM_BYTES) {
      assembler.plain(Plain.VZEROUPPER);
    }
  }

  /** The assembler. */
  public Assembler asm() {
    return assembler;
  }

  /** The register or stack slot that a place stands for. */
  public Operand operand(int place) {
    return Place.isRegister(place)
        ? Register.of(place)
        : Address.of(Register.RSP, stackOffset(place));
  }

  /** The address of a number that is kept after the code. */
  public Address literal(long bits, int bytes) {
    return Address.of(assembly().literal(bits, bytes));
  }
}
