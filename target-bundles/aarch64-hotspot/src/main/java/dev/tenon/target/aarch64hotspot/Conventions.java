package dev.tenon.target.aarch64hotspot;

import static dev.tenon.target.aarch64.asm.Register.FP;
import static dev.tenon.target.aarch64.asm.Register.R0;
import static dev.tenon.target.aarch64.asm.Register.R1;
import static dev.tenon.target.aarch64.asm.Register.R12;
import static dev.tenon.target.aarch64.asm.Register.R19;
import static dev.tenon.target.aarch64.asm.Register.R2;
import static dev.tenon.target.aarch64.asm.Register.R27;
import static dev.tenon.target.aarch64.asm.Register.R28;
import static dev.tenon.target.aarch64.asm.Register.R3;
import static dev.tenon.target.aarch64.asm.Register.R4;
import static dev.tenon.target.aarch64.asm.Register.R5;
import static dev.tenon.target.aarch64.asm.Register.R6;
import static dev.tenon.target.aarch64.asm.Register.R7;
import static dev.tenon.target.aarch64.asm.Register.V0;
import static dev.tenon.target.aarch64.asm.Register.V31;
import static dev.tenon.target.aarch64.asm.Register.V7;
import static dev.tenon.target.aarch64.asm.Register.range;

import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.link.Convention;
import dev.tenon.codegen.link.FrameCode;
import dev.tenon.codegen.mir.Frame;
import dev.tenon.hotspot.link.HotSpotCompilation;
import dev.tenon.linkage.hotspot.HotSpotConventions;
import dev.tenon.target.aarch64.asm.Assembler;
import dev.tenon.target.aarch64.asm.Register;
import dev.tenon.target.aarch64.link.FunctionLinkage;
import java.util.List;

/** HotSpot's registers on AArch64. */
final class Conventions extends HotSpotConventions implements FunctionLinkage {
  static final Register THREAD = R28;
  static final Register METHOD = R12;
  static final Register RECEIVER = R1;

  /** Where a handler gets the return address of the call that threw. The exception is in r0. */
  static final Register THROWING_PC = R3;

  /** C keeps the lower halves of v8 to v15 as well, which is of no use to a vector. */
  private static final Convention C =
      new Convention(range(R0, R7), range(V0, V7), null, range(R19, FP));

  private static final Roles ROLES =
      new Roles(
          THREAD, FP, R27, METHOD, List.of(R1, R2, R3, R4, R5, R6, R7, R0), C, range(R0, V31));

  Conventions(HotSpotCompilation compilation) {
    super(compilation, ROLES);
  }

  @Override
  protected boolean keepsHeapBase() {
    return compilation.vm().isSet("UseCompressedOops")
        && compilation.vm().value("CompilerToVM::Data::Universe_narrow_oop_base") != 0;
  }

  @Override
  public FrameCode frame(Frame body, Assembly assembly, Assembler assembler) {
    A64Writer writer = new A64Writer(compilation.vm(), assembly, assembler, body.size());
    return new A64Frame(compilation, writer);
  }
}
