package dev.tenon.target.x86;

import static dev.tenon.target.x86.asm.Register.R12;
import static dev.tenon.target.x86.asm.Register.R13;
import static dev.tenon.target.x86.asm.Register.R14;
import static dev.tenon.target.x86.asm.Register.R15;
import static dev.tenon.target.x86.asm.Register.R8;
import static dev.tenon.target.x86.asm.Register.R9;
import static dev.tenon.target.x86.asm.Register.RAX;
import static dev.tenon.target.x86.asm.Register.RBP;
import static dev.tenon.target.x86.asm.Register.RBX;
import static dev.tenon.target.x86.asm.Register.RCX;
import static dev.tenon.target.x86.asm.Register.RDI;
import static dev.tenon.target.x86.asm.Register.RDX;
import static dev.tenon.target.x86.asm.Register.RSI;
import static dev.tenon.target.x86.asm.Register.RSP;
import static dev.tenon.target.x86.asm.Register.XMM0;
import static dev.tenon.target.x86.asm.Register.XMM1;

import dev.tenon.code.MachineCode;
import dev.tenon.code.Safepoint;
import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.emit.Label;
import dev.tenon.codegen.link.CConventions;
import dev.tenon.codegen.link.Convention;
import dev.tenon.codegen.link.FrameCode;
import dev.tenon.codegen.mir.Frame;
import dev.tenon.ir.Callee;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Trap;
import dev.tenon.ir.text.IrParser;
import dev.tenon.ir.verify.Verifier;
import dev.tenon.plugin.CodeUnit;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Machine;
import dev.tenon.target.x86.asm.Alu;
import dev.tenon.target.x86.asm.Assembler;
import dev.tenon.target.x86.asm.Plain;
import dev.tenon.target.x86.asm.Register;
import dev.tenon.target.x86.asm.Size;
import dev.tenon.target.x86.link.FunctionLinkage;
import dev.tenon.target.x86.link.X86Linkage;
import dev.tenon.testkit.TestContext;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes code that C can call. A trap returns {@link #TRAPPED}, and all else is one instruction. */
final class PlainLinkage extends CConventions implements X86Linkage, FunctionLinkage {
  static final int TRAPPED = 77;

  private static final List<Register> CALLEE_SAVED = List.of(RBX, RBP, R12, R13, R14, R15);
  private static final Convention C =
      new Convention(List.of(RDI, RSI, RDX, RCX, R8, R9), List.of(XMM0, XMM1), null, CALLEE_SAVED);

  private PlainLinkage() {
    super(C, RSP);
  }

  /** Verifies the text's one function, and compiles it for a machine with these features. */
  static MachineCode compile(String text, Set<String> features) {
    Function function = IrParser.parse(text, new Machine(ARCHITECTURE, features)).getFirst();
    X86Target target = new X86Target();
    Verifier.verify(function, target.description().requires());
    Context context = new TestContext(target, List.of(), Map.of()).linkedBy(new PlainLinkage());
    return CodeUnit.compile(target, function, context);
  }

  @Override
  public String host() {
    return "plain";
  }

  @Override
  public FunctionLinkage link(Function function) {
    return this;
  }

  @Override
  public List<Register> reservedRegisters() {
    return CALLEE_SAVED;
  }

  @Override
  public Register threadRegister() {
    return R15;
  }

  @Override
  public int faultingBytes() {
    return 4096;
  }

  @Override
  public FrameCode frame(Frame body, Assembly assembly, Assembler assembler) {
    return new PlainFrame(body.size(), assembly, assembler);
  }

  private record PlainFrame(int bodyBytes, Assembly assembly, Assembler asm) implements FrameCode {
    @Override
    public int size() {
      return bodyBytes + Long.BYTES;
    }

    @Override
    public void enter() {
      moveStackPointer(Alu.SUB);
    }

    @Override
    public void leave() {
      moveStackPointer(Alu.ADD);
      asm.plain(Plain.RET);
    }

    @Override
    public void unwind() {
      asm.plain(Plain.INT3);
    }

    @Override
    public void call(Instruction call, @Nullable Safepoint safepoint, @Nullable Label handler) {
      Label start = assembly.code().here();
      asm.patchableCall();
      assembly.called(start, call.attribute(Callee.class), safepoint);
      if (handler != null) {
        assembly.handledAt(handler);
      }
    }

    @Override
    public void poll(Safepoint safepoint) {
      assembly.poll(safepoint);
      asm.plain(Plain.PAUSE);
    }

    @Override
    public void trap(Trap trap, Safepoint safepoint) {
      assembly.mark(trap.reason().name());
      asm.moveImmediate(RAX, TRAPPED);
      leave();
    }

    private void moveStackPointer(Alu op) {
      if (bodyBytes > 0) {
        asm.alu(op, Size.QWORD, RSP, bodyBytes);
      }
    }
  }
}
