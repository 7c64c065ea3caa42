package dev.tenon.target.x86hotspot;

import static dev.tenon.target.x86.asm.Register.RAX;
import static dev.tenon.target.x86.asm.Register.RBX;
import static dev.tenon.target.x86.asm.Register.RDX;
import static dev.tenon.target.x86.asm.Register.RSI;
import static dev.tenon.target.x86.asm.Register.RSP;
import static dev.tenon.target.x86.asm.Size.DWORD;
import static dev.tenon.target.x86.asm.Size.QWORD;
import static dev.tenon.target.x86.link.X86Linkage.SCRATCH;

import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.emit.Label;
import dev.tenon.hotspot.link.HotSpotCompilation;
import dev.tenon.hotspot.link.NativeCallee;
import dev.tenon.hotspot.link.Vm;
import dev.tenon.linkage.hotspot.Stubs;
import dev.tenon.linkage.hotspot.ThreadField;
import dev.tenon.platform.TrapCounters;
import dev.tenon.target.x86.asm.Address;
import dev.tenon.target.x86.asm.Alu;
import dev.tenon.target.x86.asm.Assembler;
import dev.tenon.target.x86.asm.Condition;
import dev.tenon.target.x86.asm.Packed;
import dev.tenon.target.x86.asm.PackedAssembler;
import dev.tenon.target.x86.asm.Plain;
import dev.tenon.target.x86.asm.Register;
import dev.tenon.target.x86.asm.Shift;
import dev.tenon.target.x86.link.X86Linkage;
import java.util.ArrayList;
import java.util.List;

/** The instructions of the stubs. A handler takes an exception in rax, and its place in rdx. */
final class X86Stubs extends Stubs<X86Writer> {
  /** The registers that a C function may change and the allocator may be using. */
  private static final List<Register> VOLATILE = volatileRegisters();

  /** The first argument on the stack, until there is a frame. */
  private static final Address ARGUMENT = Address.of(RSP, Long.BYTES);

  private final boolean vex;

  X86Stubs(HotSpotCompilation compilation, boolean vex) {
    super(compilation);
    this.vex = vex;
  }

  private static List<Register> volatileRegisters() {
    List<Register> registers = new ArrayList<>(List.of(Register.values()));
    registers.removeAll(Conventions.C_PRESERVED);
    registers.removeAll(List.of(RSP, SCRATCH, X86Linkage.VECTOR_SCRATCH));
    return List.copyOf(registers);
  }

  @Override
  protected X86Writer writer(Vm vm, Assembly assembly, int bodyBytes) {
    return new X86Writer(vm, assembly, new Assembler(assembly.code(), vex), bodyBytes);
  }

  @Override
  protected void storeTrapWords(X86Writer out) {
    out.asm.alu(Alu.MOV, DWORD, out.field(ThreadField.TRAP_REQUEST), SCRATCH);
    out.asm.shift(Shift.SHR, QWORD, SCRATCH, Integer.SIZE);
    out.asm.alu(Alu.MOV, QWORD, out.field(ThreadField.TRAP_SPECULATION), SCRATCH);
  }

  @Override
  protected void countTrap(X86Writer out, long table) {
    out.asm.push(RAX);
    out.asm.alu(Alu.MOV, DWORD, RAX, out.field(ThreadField.TRAP_REQUEST));
    out.asm.alu(Alu.XOR, DWORD, RAX, -1);
    out.asm.shift(Shift.SHR, DWORD, RAX, HotSpotCompilation.TRAP_NAME_SHIFT);
    out.asm.push(RAX);
    out.asm.alu(Alu.AND, DWORD, RAX, TrapCounters.SLOTS - 1);
    out.asm.shift(Shift.SHL, DWORD, RAX, Integer.numberOfTrailingZeros(TrapCounters.SLOT_BYTES));
    out.asm.moveImmediate64(SCRATCH, table);
    out.asm.alu(Alu.ADD, QWORD, SCRATCH, RAX);
    out.asm.pop(RAX);
    out.asm.alu(Alu.MOV, DWORD, Address.of(SCRATCH, 0), RAX);
    out.asm.alu(Alu.ADD, DWORD, Address.of(SCRATCH, Integer.BYTES), 1);
    out.asm.pop(RAX);
  }

  @Override
  protected void storeException(X86Writer out) {
    out.asm.alu(Alu.MOV, QWORD, out.field(ThreadField.EXCEPTION), RAX);
    out.asm.alu(Alu.MOV, QWORD, out.field(ThreadField.EXCEPTION_PC), RDX);
  }

  @Override
  protected void jumpToResult(X86Writer out) {
    out.asm.pop(SCRATCH);
    out.asm.jump(RAX);
  }

  @Override
  protected void throwInCaller(X86Writer out, NativeCallee lookUp) {
    out.asm.alu(Alu.MOV, QWORD, RBX, RAX);
    out.asm.alu(Alu.MOV, QWORD, RSI, Address.of(RSP, 0));
    out.pushFrame();
    out.callWithThread(lookUp);
    out.popFrame();
    out.asm.exchange(RAX, RBX);
    out.asm.pop(RDX);
    out.asm.jump(RBX);
  }

  /** The VM finds the frame's pc where the call has pushed it. */
  @Override
  protected void anchorAndCall(X86Writer out, NativeCallee callee) {
    out.asm.alu(Alu.MOV, QWORD, out.field(ThreadField.LAST_JAVA_SP), RSP);
    out.callWithThread(callee);
  }

  @Override
  protected void jumpIfArgumentIsNull(X86Writer out, Label target) {
    out.asm.alu(Alu.CMP, QWORD, ARGUMENT, 0);
    out.asm.jumpIf(Condition.EQUAL, target);
  }

  @Override
  protected void logArgument(X86Writer out, int room, int buffer, Label full) {
    out.asm.alu(Alu.MOV, QWORD, SCRATCH, Address.of(Conventions.THREAD, room));
    out.asm.alu(Alu.SUB, QWORD, SCRATCH, Long.BYTES);
    out.asm.jumpIf(Condition.BELOW, full);
    out.asm.alu(Alu.MOV, QWORD, Address.of(Conventions.THREAD, room), SCRATCH);
    out.asm.alu(Alu.ADD, QWORD, SCRATCH, Address.of(Conventions.THREAD, buffer));
    out.asm.push(RAX);
    out.asm.alu(Alu.MOV, QWORD, RAX, Address.of(RSP, 2 * Long.BYTES));
    out.asm.alu(Alu.MOV, QWORD, Address.of(SCRATCH, 0), RAX);
    out.asm.pop(RAX);
  }

  @Override
  protected int savedBytes(int vectorBytes) {
    return VOLATILE.size() * vectorBytes;
  }

  @Override
  protected void saveRegisters(X86Writer out, int vectorBytes) {
    Packed move = vectorBytes > Long.BYTES ? Packed.MOVDQU_STORE : Packed.MOVSD_STORE;
    PackedAssembler vectors = out.asm.packed(vectorBytes);
    for (int i = 0; i < VOLATILE.size(); i++) {
      Address slot = Address.of(RSP, i * vectorBytes);
      if (VOLATILE.get(i).isVector()) {
        vectors.store(move, slot, VOLATILE.get(i));
      } else {
        out.asm.alu(Alu.MOV, QWORD, slot, VOLATILE.get(i));
      }
    }
    if (vectorBytes == Register.YMM_BYTES) {
      out.asm.plain(Plain.VZEROUPPER);
    }
  }

  @Override
  protected void restoreRegisters(X86Writer out, int vectorBytes) {
    Packed move = vectorBytes > Long.BYTES ? Packed.MOVDQU_LOAD : Packed.MOVSD_LOAD;
    PackedAssembler vectors = out.asm.packed(vectorBytes);
    for (int i = 0; i < VOLATILE.size(); i++) {
      Address slot = Address.of(RSP, i * vectorBytes);
      if (VOLATILE.get(i).isVector()) {
        vectors.unary(move, VOLATILE.get(i), slot);
      } else {
        out.asm.alu(Alu.MOV, QWORD, VOLATILE.get(i), slot);
      }
    }
  }

  @Override
  protected void loadArgument(X86Writer out, int index, int stackOffset) {
    out.asm.alu(Alu.MOV, QWORD, Conventions.C_ARGUMENTS.get(index), Address.of(RSP, stackOffset));
  }
}
