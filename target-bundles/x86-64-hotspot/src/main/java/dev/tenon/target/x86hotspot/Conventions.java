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
import dev.tenon.hotspot.link.JavaCallee;
import dev.tenon.hotspot.link.NativeCallee;
import dev.tenon.hotspot.link.Vm;
import dev.tenon.ir.Callee;
import dev.tenon.ir.FrameArea;
import dev.tenon.target.x86.asm.Assembler;
import dev.tenon.target.x86.asm.Register;
import dev.tenon.target.x86.link.FunctionLinkage;
import java.util.ArrayList;
import java.util.List;

/**
 * HotSpot's registers and calling conventions.
 *
 * <p>Every kind of frame keeps its caller's rbp just below the return address, where the collector
 * and the deoptimizer look for it. That makes rbp the one register that survives a Java call.
 */
record Conventions(HotSpotCompilation compilation) implements FunctionLinkage {
  static final Register THREAD = R15;

  /** Holds the base of narrow references, or zero. Other compilers' code relies on it. */
  private static final Register HEAP_BASE = R12;

  /** Where an adapter to the interpreter expects the callee's {@code Method*}. */
  static final Register METHOD = RBX;

  /** The C arguments of a function whose first one, in rdi, is the thread. */
  static final List<Register> AFTER_THREAD = List.of(RSI, RDX, RCX, R8, R9);

  private static final List<Register> JAVA_ARGUMENTS = List.of(RSI, RDX, RCX, R8, R9, RDI);
  private static final List<Register> FLOATS =
      List.of(XMM0, XMM1, XMM2, XMM3, XMM4, XMM5, XMM6, XMM7);

  static final Convention C =
      new Convention(
          List.of(RDI, RSI, RDX, RCX, R8, R9), FLOATS, null, List.of(RBX, RBP, R12, R13, R14, R15));

  private static final Convention JAVA = new Convention(JAVA_ARGUMENTS, FLOATS, null, List.of(RBP));
  private static final Convention JAVA_THROUGH_POINTER =
      new Convention(JAVA_ARGUMENTS, FLOATS, METHOD, List.of(RBP));
  private static final Convention RUNTIME =
      new Convention(AFTER_THREAD, FLOATS, null, List.of(RBP));

  /** The arguments go on the stack, so that such a call asks nothing of any register. */
  private static final Convention PRESERVING =
      new Convention(List.of(), List.of(), null, List.of(Register.values()));

  static boolean keepsFramePointer(Vm vm) {
    return vm.isSet("PreserveFramePointer");
  }

  static int pageBytes(Vm vm) {
    return (int) vm.value("CompilerToVM::Data::vm_page_size");
  }

  @Override
  public List<Register> reservedRegisters() {
    List<Register> reserved = new ArrayList<>(List.of(THREAD));
    if (compilation.vm().isSet("UseCompressedOops")) {
      reserved.add(HEAP_BASE);
    }
    if (keepsFramePointer(compilation.vm())) {
      reserved.add(RBP);
    }
    return reserved;
  }

  @Override
  public Register threadRegister() {
    return THREAD;
  }

  @Override
  public int faultingBytes() {
    return pageBytes(compilation.vm());
  }

  @Override
  public List<FrameArea> areas() {
    return compilation.frameAreas();
  }

  /** On-stack replacement passes the interpreter's saved frame as a first Java argument. */
  @Override
  public Convention entryConvention() {
    return JAVA;
  }

  @Override
  public Convention convention(Callee callee) {
    if (callee instanceof JavaCallee java) {
      return java.route() == JavaCallee.Route.POINTER ? JAVA_THROUGH_POINTER : JAVA;
    }
    return switch (((NativeCallee) callee).route()) {
      case LEAF, BLOB -> C;
      case RUNTIME -> RUNTIME;
      case PRESERVING -> PRESERVING;
    };
  }

  @Override
  public FrameCode frame(Frame body, Assembly assembly, Assembler assembler) {
    Writer writer = new Writer(compilation.vm(), assembly, assembler, body.size());
    return new MethodFrame(compilation, writer);
  }
}
