package dev.tenon.target.aarch64;

import static dev.tenon.target.aarch64.asm.Register.R0;
import static dev.tenon.target.aarch64.asm.Register.SP;
import static dev.tenon.target.aarch64.asm.Register.range;

import dev.tenon.code.MachineCode;
import dev.tenon.code.Safepoint;
import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.emit.Label;
import dev.tenon.codegen.link.CConventions;
import dev.tenon.codegen.link.Convention;
import dev.tenon.codegen.link.FrameCode;
import dev.tenon.codegen.mir.Frame;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.text.IrParser;
import dev.tenon.ir.verify.Verifier;
import dev.tenon.plugin.CodeUnit;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Forms;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.Pass;
import dev.tenon.plugin.Target;
import dev.tenon.plugin.VectorUnit;
import dev.tenon.target.aarch64.asm.Assembler;
import dev.tenon.target.aarch64.asm.Plain;
import dev.tenon.target.aarch64.asm.Register;
import dev.tenon.target.aarch64.asm.Size;
import dev.tenon.target.aarch64.link.A64Linkage;
import dev.tenon.target.aarch64.link.FunctionLinkage;
import dev.tenon.testkit.TestContext;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes leaves that C can call. A trap returns {@link #TRAPPED}, and a poll is a yield. */
final class PlainLinkage extends CConventions implements A64Linkage, FunctionLinkage {
  static final int TRAPPED = 77;

  private static final List<Register> CALLEE_SAVED =
      Stream.concat(
              range(Register.R19, Register.FP).stream(), range(Register.V8, Register.V15).stream())
          .toList();
  private static final Convention C =
      new Convention(range(R0, Register.R7), range(Register.V0, Register.V7), null, CALLEE_SAVED);

  private PlainLinkage() {
    super(C, SP);
  }

  static Machine machine(String cpu) {
    return new Machine(ARCHITECTURE, new A64Target().cpus().get(cpu));
  }

  /** Verifies the text's one function, and compiles it. */
  static MachineCode compile(String text, String cpu) {
    Function function = IrParser.parse(text, machine(cpu)).getFirst();
    A64Target target = new A64Target();
    Verifier.verify(function, target.description().requires());
    Context context =
        new TestContext(new Lenient(target), List.of(), Map.of()).linkedBy(new PlainLinkage());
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
    return Register.R28;
  }

  @Override
  public int faultingBytes() {
    return 4096;
  }

  @Override
  public FrameCode frame(Frame body, Assembly assembly, Assembler assembler) {
    assembly.code().keepNotes();
    return new PlainFrame((body.size() + 15) & -16, assembly, assembler);
  }

  private record PlainFrame(int size, Assembly assembly, Assembler asm) implements FrameCode {
    @Override
    public void enter() {
      asm.addAny(SP, SP, -size);
    }

    @Override
    public void leave() {
      asm.addAny(SP, SP, size);
      asm.plain(Plain.RET);
    }

    @Override
    public void unwind() {
      asm.plain(Plain.BRK);
    }

    @Override
    public void call(Instruction call, @Nullable Safepoint safepoint, @Nullable Label handler) {
      asm.call(SCRATCH);
    }

    @Override
    public void poll(Safepoint safepoint) {
      assembly.poll(safepoint);
      asm.plain(Plain.YIELD);
    }

    @Override
    public void trap(Trap trap, Safepoint safepoint) {
      assembly.mark(trap.reason().name());
      asm.moveImmediate(Size.DOUBLE, R0, TRAPPED);
      leave();
    }
  }

  /** States every address, since selection takes those too that reshaping would take apart. */
  private record Lenient(A64Target real) implements Target {
    @Override
    public Description description() {
      return real.description();
    }

    @Override
    public boolean supports(Op op, Kind kind, Machine machine) {
      return real.supports(op, kind, machine);
    }

    @Override
    public Forms forms(Machine machine) {
      return new Forms() {
        @Override
        public VectorUnit vectors() {
          return real.forms(machine).vectors();
        }
      };
    }

    @Override
    public List<Pass> passes() {
      return real.passes();
    }
  }
}
