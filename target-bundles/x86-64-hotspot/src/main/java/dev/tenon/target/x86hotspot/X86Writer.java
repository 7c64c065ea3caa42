package dev.tenon.target.x86hotspot;

import static dev.tenon.target.x86.asm.Register.RAX;
import static dev.tenon.target.x86.asm.Register.RBP;
import static dev.tenon.target.x86.asm.Register.RSP;
import static dev.tenon.target.x86.asm.Size.QWORD;
import static dev.tenon.target.x86.link.X86Linkage.SCRATCH;
import static dev.tenon.target.x86hotspot.Conventions.THREAD;

import dev.tenon.code.Safepoint;
import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.emit.Label;
import dev.tenon.hotspot.link.NativeCallee;
import dev.tenon.hotspot.link.Vm;
import dev.tenon.ir.Callee;
import dev.tenon.linkage.hotspot.ThreadField;
import dev.tenon.linkage.hotspot.Writer;
import dev.tenon.target.x86.asm.Address;
import dev.tenon.target.x86.asm.Alu;
import dev.tenon.target.x86.asm.Assembler;
import dev.tenon.target.x86.asm.Compute;
import dev.tenon.target.x86.asm.Condition;
import dev.tenon.target.x86.asm.Plain;
import dev.tenon.target.x86.asm.Register;
import org.jspecify.annotations.Nullable;

/** The idioms of methods and stubs. A near call or jump reaches all of the code cache. */
final class X86Writer extends Writer {
  final Assembler asm;

  X86Writer(Vm vm, Assembly assembly, Assembler asm, int bodyBytes) {
    super(vm, assembly, bodyBytes);
    this.asm = asm;
  }

  Address field(ThreadField field) {
    return Address.of(THREAD, field.offset(vm));
  }

  @Override
  protected void pushLink(boolean pointedAt) {
    asm.push(RBP);
    if (pointedAt) {
      asm.alu(Alu.MOV, QWORD, RBP, RSP);
    }
  }

  @Override
  protected void popLink() {
    asm.pop(RBP);
  }

  @Override
  protected void moveStack(int bytes) {
    asm.alu(bytes < 0 ? Alu.SUB : Alu.ADD, QWORD, RSP, Math.abs(bytes));
  }

  @Override
  public void ret() {
    asm.plain(Plain.RET);
  }

  @Override
  public void jump(Label target) {
    asm.jump(target);
  }

  @Override
  public void jump(NativeCallee blob) {
    Label start = here();
    asm.patchableJump();
    assembly.called(start, blob, null);
  }

  void jumpIf(Condition condition, NativeCallee blob) {
    Label start = here();
    asm.patchableJumpIf(condition);
    assembly.called(start, blob, null);
  }

  /** A C function is called through rax. HotSpot takes the two instructions as one site. */
  @Override
  public void call(NativeCallee callee, @Nullable Safepoint safepoint) {
    if (callee.route() == NativeCallee.Route.BLOB) {
      callNear(callee, safepoint);
      return;
    }
    Label start = here();
    asm.moveImmediate64(RAX, callee.address());
    asm.call(RAX);
    assembly.called(start, callee, safepoint);
  }

  void callNear(Callee callee, @Nullable Safepoint safepoint) {
    Label start = here();
    asm.patchableCall();
    assembly.called(start, callee, safepoint);
  }

  @Override
  public void callWithThread(NativeCallee callee) {
    asm.alu(Alu.MOV, QWORD, Register.RDI, THREAD);
    call(callee, null);
  }

  @Override
  public void setReturnAddress(Label address) {
    asm.compute(Compute.LEA, QWORD, SCRATCH, Address.of(address));
    asm.push(SCRATCH);
  }

  @Override
  public void filler() {
    asm.nop(1);
  }

  @Override
  public void clear(ThreadField field) {
    asm.alu(Alu.MOV, QWORD, field(field), 0);
  }

  @Override
  public void loadResult(ThreadField field) {
    asm.alu(Alu.MOV, QWORD, RAX, field(field));
  }

  @Override
  public void storeAddress(ThreadField field, Label address) {
    storeAddress(field(field), address);
  }

  @Override
  public void storeAddress(int stackOffset, Label address) {
    storeAddress(Address.of(RSP, stackOffset), address);
  }

  private void storeAddress(Address to, Label address) {
    asm.compute(Compute.LEA, QWORD, SCRATCH, Address.of(address));
    asm.alu(Alu.MOV, QWORD, to, SCRATCH);
  }
}
