package dev.tenon.target.x86hotspot;

import static dev.tenon.target.x86.asm.Register.R12;
import static dev.tenon.target.x86.asm.Register.R13;
import static dev.tenon.target.x86.asm.Register.R14;
import static dev.tenon.target.x86.asm.Register.R15;
import static dev.tenon.target.x86.asm.Register.R8;
import static dev.tenon.target.x86.asm.Register.R9;
import static dev.tenon.target.x86.asm.Register.RBP;
import static dev.tenon.target.x86.asm.Register.RBX;
import static dev.tenon.target.x86.asm.Register.RCX;
import static dev.tenon.target.x86.asm.Register.RDI;
import static dev.tenon.target.x86.asm.Register.RDX;
import static dev.tenon.target.x86.asm.Register.RSI;
import static dev.tenon.target.x86.asm.Register.XMM0;
import static dev.tenon.target.x86.asm.Register.XMM1;
import static dev.tenon.target.x86.asm.Register.XMM2;
import static dev.tenon.target.x86.asm.Register.XMM3;
import static dev.tenon.target.x86.asm.Register.XMM4;
import static dev.tenon.target.x86.asm.Register.XMM5;
import static dev.tenon.target.x86.asm.Register.XMM6;
import static dev.tenon.target.x86.asm.Register.XMM7;

import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.link.Convention;
import dev.tenon.codegen.link.FrameCode;
import dev.tenon.codegen.mir.Frame;
import dev.tenon.hotspot.link.HotSpotCompilation;
import dev.tenon.linkage.hotspot.HotSpotConventions;
import dev.tenon.target.x86.asm.Assembler;
import dev.tenon.target.x86.asm.Register;
import dev.tenon.target.x86.link.FunctionLinkage;
import java.util.List;

/** HotSpot's registers on x86-64. */
final class Conventions extends HotSpotConventions implements FunctionLinkage {
  static final Register THREAD = R15;
  static final Register METHOD = RBX;
  static final List<Register> C_ARGUMENTS = List.of(RDI, RSI, RDX, RCX, R8, R9);
  static final List<Register> C_PRESERVED = List.of(RBX, RBP, R12, R13, R14, R15);

  private static final List<Register> FLOATS =
      List.of(XMM0, XMM1, XMM2, XMM3, XMM4, XMM5, XMM6, XMM7);

  private static final Roles ROLES =
      new Roles(
          THREAD,
          RBP,
          R12,
          METHOD,
          List.of(RSI, RDX, RCX, R8, R9, RDI),
          new Convention(C_ARGUMENTS, FLOATS, null, C_PRESERVED),
          List.of(Register.values()));

  Conventions(HotSpotCompilation compilation) {
    super(compilation, ROLES);
  }

  /** If the base is zero, C2 takes the register for a zero. */
  @Override
  protected boolean keepsHeapBase() {
    return compilation.vm().isSet("UseCompressedOops");
  }

  @Override
  public FrameCode frame(Frame body, Assembly assembly, Assembler assembler) {
    X86Writer writer = new X86Writer(compilation.vm(), assembly, assembler, body.size());
    return new X86Frame(compilation, writer);
  }
}
