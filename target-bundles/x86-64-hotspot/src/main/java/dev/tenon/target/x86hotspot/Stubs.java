package dev.tenon.target.x86hotspot;

import static dev.tenon.target.x86.asm.Register.RAX;
import static dev.tenon.target.x86.asm.Register.RBX;
import static dev.tenon.target.x86.asm.Register.RDX;
import static dev.tenon.target.x86.asm.Register.RSI;
import static dev.tenon.target.x86.asm.Register.RSP;
import static dev.tenon.target.x86.asm.Size.DWORD;
import static dev.tenon.target.x86.asm.Size.QWORD;
import static dev.tenon.target.x86.link.X86Linkage.SCRATCH;

import dev.tenon.code.MachineCode;
import dev.tenon.codegen.emit.Assembly;
import dev.tenon.hotspot.link.NativeCallee;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.target.x86.asm.Address;
import dev.tenon.target.x86.asm.Alu;
import dev.tenon.target.x86.asm.Assembler;
import dev.tenon.target.x86.asm.Packed;
import dev.tenon.target.x86.asm.PackedAssembler;
import dev.tenon.target.x86.asm.Plain;
import dev.tenon.target.x86.asm.Register;
import dev.tenon.target.x86.asm.Shift;
import dev.tenon.target.x86.link.X86Linkage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The code that all methods share. Each method here gives a stub that can be reached by a near call
 * or jump; the host builds it the first time and keeps it for good.
 */
final class Stubs {
  private static final String EXCEPTION = "JavaThread::_exception_oop";
  private static final String EXCEPTION_PC = "JavaThread::_exception_pc";
  private static final String ANCHOR = "JavaThread::_anchor";

  /** The registers that a C function may change and the allocator may be using. */
  private static final List<Register> VOLATILE = volatileRegisters();

  private Stubs() {}

  /** Takes the trap's request in the low half of the scratch register, its speculation above. */
  static NativeCallee trap(Writer caller) {
    return stub(caller, "tenon_trap", 0, Stubs::writeTrap);
  }

  private static void writeTrap(Writer out) {
    out.asm.alu(Alu.MOV, DWORD, out.threadField("JavaThread::_pending_deoptimization"), SCRATCH);
    out.asm.shift(Shift.SHR, QWORD, SCRATCH, Integer.SIZE);
    Address speculation = out.threadField("JavaThread::_pending_failed_speculation");
    out.asm.alu(Alu.MOV, QWORD, speculation, SCRATCH);
    out.jumpNear(out.blob("SharedRuntime_deopt_blob_uncommon_trap"));
  }

  /**
   * Looks as if it were called by the call that threw, with the exception in rax and the return
   * address in rdx too. Leaves both in the thread, and goes on at that call's handler.
   */
  static NativeCallee findHandler(Writer caller) {
    return stub(caller, "tenon_find_handler", 0, Stubs::writeFindHandler);
  }

  private static void writeFindHandler(Writer out) {
    out.pushFrame();
    out.asm.alu(Alu.MOV, QWORD, out.threadField(EXCEPTION), RAX);
    out.asm.alu(Alu.MOV, QWORD, out.threadField(EXCEPTION_PC), RDX);
    callWalkable(
        out, out.function("JVMCIRuntime::exception_handler_for_pc", NativeCallee.Route.RUNTIME));
    out.popFrame();
    out.asm.pop(SCRATCH);
    out.asm.jump(RAX);
  }

  /** Takes the place of a {@code ret}, and throws the exception in rax in the caller. */
  static NativeCallee throwToCaller(Writer caller) {
    return stub(caller, "tenon_throw", 0, Stubs::writeThrow);
  }

  private static void writeThrow(Writer out) {
    // The function reaches no safepoint, so the exception can wait in a register.
    out.asm.alu(Alu.MOV, QWORD, RBX, RAX);
    out.asm.alu(Alu.MOV, QWORD, RSI, Address.of(RSP, 0));
    out.pushFrame();
    out.callWithThread(
        out.function(
            "SharedRuntime::exception_handler_for_return_address", NativeCallee.Route.LEAF));
    out.popFrame();
    out.asm.exchange(RAX, RBX);
    out.asm.pop(RDX);
    out.asm.jump(RBX);
  }

  /** As {@link #throwToCaller}, for the exception that {@link #findHandler} left in the thread. */
  static NativeCallee rethrowToCaller(Writer caller) {
    return stub(caller, "tenon_rethrow", 0, Stubs::writeRethrow);
  }

  private static void writeRethrow(Writer out) {
    out.asm.alu(Alu.MOV, QWORD, RAX, out.threadField(EXCEPTION));
    out.clear(out.threadField(EXCEPTION));
    out.clear(out.threadField(EXCEPTION_PC));
    writeThrow(out);
  }

  /** The way to a callee of the route {@code RUNTIME}. */
  static NativeCallee runtime(Writer caller, NativeCallee callee, Instruction call) {
    requireRegisterArguments(callee, call);
    boolean givesObject = call.kind() == Kind.REF;
    String name = (givesObject ? "tenon_object_from " : "tenon_call ").concat(callee.name());
    return stub(caller, name, 0, out -> writeRuntime(out, callee, givesObject));
  }

  private static void writeRuntime(Writer out, NativeCallee callee, boolean givesObject) {
    out.pushFrame();
    callWalkable(out, callee);
    if (givesObject) {
      Address result = out.threadField("JavaThread::_vm_result_oop");
      out.asm.alu(Alu.MOV, QWORD, RAX, result);
      out.clear(result);
    }
    out.popFrame();
    out.asm.plain(Plain.RET);
  }

  /** The VM fills in the anchor's pc when it walks the stack, and would later trust a stale one. */
  private static void callWalkable(Writer out, NativeCallee callee) {
    Address lastStackPointer = out.threadField(ANCHOR, "JavaFrameAnchor::_last_Java_sp");
    out.asm.alu(Alu.MOV, QWORD, lastStackPointer, RSP);
    out.callWithThread(callee);
    out.clear(lastStackPointer);
    out.clear(out.threadField(ANCHOR, "JavaFrameAnchor::_last_Java_pc"));
  }

  /** The way to a callee of the route {@code PRESERVING}, whose arguments are on the stack. */
  static NativeCallee preserving(Writer caller, NativeCallee callee, Instruction call) {
    requireRegisterArguments(callee, call);
    int vectorBytes = caller.assembly.vectorBytes();
    int slotBytes = Math.max(vectorBytes, Long.BYTES);
    String name =
        switch (vectorBytes) {
          case 0 -> "tenon_preserving ";
          case Register.XMM_BYTES -> "tenon_preserving_xmm ";
          default -> "tenon_preserving_ymm ";
        };
    return stub(
        caller,
        name.concat(callee.name()),
        VOLATILE.size() * slotBytes,
        out -> writePreserving(out, callee, call.operandCount(), slotBytes));
  }

  /** Keeps as much of each vector register as a slot holds, which is all that the caller uses. */
  private static void writePreserving(
      Writer out, NativeCallee callee, int argumentCount, int slotBytes) {
    boolean whole = slotBytes > Long.BYTES;
    PackedAssembler vectors = out.asm.packed(slotBytes);
    out.pushFrame();
    for (int i = 0; i < VOLATILE.size(); i++) {
      Address slot = Address.of(RSP, i * slotBytes);
      if (VOLATILE.get(i).isVector()) {
        vectors.store(whole ? Packed.MOVDQU_STORE : Packed.MOVSD_STORE, slot, VOLATILE.get(i));
      } else {
        out.asm.alu(Alu.MOV, QWORD, slot, VOLATILE.get(i));
      }
    }
    if (slotBytes == Register.YMM_BYTES) {
      out.asm.plain(Plain.VZEROUPPER);
    }
    for (int i = 0; i < argumentCount; i++) {
      Address argument = Address.of(RSP, out.frameSize() + i * Long.BYTES);
      out.asm.alu(Alu.MOV, QWORD, Conventions.AFTER_THREAD.get(i), argument);
    }
    out.callWithThread(callee);
    for (int i = 0; i < VOLATILE.size(); i++) {
      Address slot = Address.of(RSP, i * slotBytes);
      if (VOLATILE.get(i).isVector()) {
        vectors.unary(whole ? Packed.MOVDQU_LOAD : Packed.MOVSD_LOAD, VOLATILE.get(i), slot);
      } else {
        out.asm.alu(Alu.MOV, QWORD, VOLATILE.get(i), slot);
      }
    }
    out.popFrame();
    out.asm.plain(Plain.RET);
  }

  private static void requireRegisterArguments(NativeCallee callee, Instruction call) {
    boolean fit = call.operandCount() <= Conventions.AFTER_THREAD.size();
    for (int i = 0; i < call.operandCount(); i++) {
      fit &= !call.operand(i).kind().isFloat();
    }
    if (!fit) {
      throw new IllegalArgumentException(
          "a stub passes at most five integers or references, unlike " + callee.name());
    }
  }

  private static List<Register> volatileRegisters() {
    List<Register> registers = new ArrayList<>(List.of(Register.values()));
    registers.removeAll(Conventions.C.preserved());
    registers.removeAll(List.of(RSP, SCRATCH, X86Linkage.VECTOR_SCRATCH));
    return List.copyOf(registers);
  }

  private static NativeCallee stub(
      Writer caller, String name, int bodyBytes, Consumer<Writer> body) {
    Supplier<MachineCode> code =
        () -> {
          Assembly assembly = new Assembly();
          Assembler asm = new Assembler(assembly.code(), caller.asm.usesVex());
          Writer out = new Writer(caller.vm, assembly, asm, bodyBytes);
          body.accept(out);
          return assembly.finish(out.frameSize(), Map.of());
        };
    return new NativeCallee(name, caller.vm.stub(name, code), NativeCallee.Route.BLOB);
  }
}
