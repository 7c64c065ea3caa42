package dev.tenon.target.aarch64.emit;

import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.emit.CpuEmitter;
import dev.tenon.codegen.emit.Label;
import dev.tenon.codegen.link.FrameCode;
import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.Move;
import dev.tenon.target.aarch64.asm.Assembler;
import dev.tenon.target.aarch64.asm.FloatAssembler;
import dev.tenon.target.aarch64.asm.NeonAssembler;
import dev.tenon.target.aarch64.asm.Register;
import dev.tenon.target.aarch64.link.FunctionLinkage;

/** Writes one function with the AArch64 assembler. */
public final class Emitter extends CpuEmitter<Emitter> {
  private static final int LOOP_ALIGNMENT = 16;

  private final Assembler assembler;

  /** Asks the linkage for the function's frame. */
  public Emitter(MachineFunction function, FunctionLinkage linkage) {
    Assembly assembly = assemblyFor(function);
    Assembler asm = new Assembler(assembly.code());
    FrameCode frame = linkage.frame(function.frame(), assembly, asm);
    super(function, assembly, frame, Register.V0.number());
    assembler = asm;
  }

  @Override
  public void alignLoop() {
    assembler.align(LOOP_ALIGNMENT);
  }

  @Override
  protected void move(Move move) {
    Moves.write(move, this);
  }

  @Override
  public void jump(Label target) {
    assembler.jump(target);
  }

  /** The assembler. */
  public Assembler asm() {
    return assembler;
  }

  /** Its part for floats. */
  public FloatAssembler floats() {
    return assembler.floats();
  }

  /** Its part for vectors. */
  public NeonAssembler neon() {
    return assembler.neon();
  }
}
