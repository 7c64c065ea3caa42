package dev.tenon.target.x86hotspot;

import static dev.tenon.target.x86.asm.Register.RAX;
import static dev.tenon.target.x86.asm.Register.RBP;
import static dev.tenon.target.x86.asm.Register.RSP;
import static dev.tenon.target.x86.asm.Size.QWORD;
import static dev.tenon.target.x86hotspot.Conventions.THREAD;

import dev.tenon.code.Safepoint;
import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.emit.Label;
import dev.tenon.hotspot.link.NativeCallee;
import dev.tenon.hotspot.link.Vm;
import dev.tenon.ir.Callee;
import dev.tenon.target.x86.asm.Address;
import dev.tenon.target.x86.asm.Alu;
import dev.tenon.target.x86.asm.Assembler;
import dev.tenon.target.x86.asm.Condition;
import dev.tenon.target.x86.asm.Register;
import org.jspecify.annotations.Nullable;

/**
 * The idioms that methods and stubs share: the frame, the thread's fields, and calls into the VM.
 *
 * <p>From the stack pointer up, a frame holds its body, padding to a multiple of 16 bytes, the
 * caller's rbp and the return address.
 */
final class Writer {
  private static final int FRAME_ALIGNMENT = 16;
  private static final int LINK_BYTES = 2 * Long.BYTES;

  final Vm vm;
  final Assembly assembly;
  final Assembler asm;
  private final int bodyBytes;

  Writer(Vm vm, Assembly assembly, Assembler asm, int bodyBytes) {
    this.vm = vm;
    this.assembly = assembly;
    this.asm = asm;
    this.bodyBytes = (bodyBytes + FRAME_ALIGNMENT - 1) & -FRAME_ALIGNMENT;
  }

  int frameSize() {
    return bodyBytes + LINK_BYTES;
  }

  void pushFrame() {
    asm.push(RBP);
    if (Conventions.keepsFramePointer(vm)) {
      asm.alu(Alu.MOV, QWORD, RBP, RSP);
    }
    if (bodyBytes > 0) {
      asm.alu(Alu.SUB, QWORD, RSP, bodyBytes);
    }
  }

  /** Reloads rbp even if the code never used it: the collector may have changed the saved one. */
  void popFrame() {
    if (bodyBytes > 0) {
      asm.alu(Alu.ADD, QWORD, RSP, bodyBytes);
    }
    asm.pop(RBP);
  }

  Label here() {
    return assembly.code().here();
  }

  Address threadField(String field) {
    return Address.of(THREAD, vm.offset(field));
  }

  /** A field of a structure that is embedded in the thread. */
  Address threadField(String structure, String field) {
    return Address.of(THREAD, vm.offset(structure) + vm.offset(field));
  }

  void clear(Address word) {
    asm.alu(Alu.MOV, QWORD, word, 0);
  }

  /** Code of the VM in the code cache, by its name in {@code CompilerToVM::Data}. */
  NativeCallee blob(String name) {
    return new NativeCallee(
        name, vm.value("CompilerToVM::Data::".concat(name)), NativeCallee.Route.BLOB);
  }

  /** A C function of the VM. */
  NativeCallee function(String name, NativeCallee.Route route) {
    return new NativeCallee(name, vm.address(name), route);
  }

  void jumpNear(NativeCallee blob) {
    Label start = here();
    asm.patchableJump();
    assembly.called(start, blob, null);
  }

  void jumpNearIf(Condition condition, NativeCallee blob) {
    Label start = here();
    asm.patchableJumpIf(condition);
    assembly.called(start, blob, null);
  }

  void callNear(Callee callee, @Nullable Safepoint safepoint) {
    Label start = here();
    asm.patchableCall();
    assembly.called(start, callee, safepoint);
  }

  /** Calls any address, through rax. HotSpot takes the two instructions as one site. */
  void callFar(NativeCallee callee, @Nullable Safepoint safepoint) {
    Label start = here();
    asm.moveImmediate64(RAX, callee.address());
    asm.call(RAX);
    assembly.called(start, callee, safepoint);
  }

  /** Calls a C function whose first argument is the thread. */
  void callWithThread(NativeCallee callee) {
    asm.alu(Alu.MOV, QWORD, Register.RDI, THREAD);
    callFar(callee, null);
  }
}
