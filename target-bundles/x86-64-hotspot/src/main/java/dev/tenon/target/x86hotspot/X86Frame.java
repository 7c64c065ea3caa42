package dev.tenon.target.x86hotspot;

import static dev.tenon.target.x86.asm.Register.RAX;
import static dev.tenon.target.x86.asm.Register.RDX;
import static dev.tenon.target.x86.asm.Register.RSI;
import static dev.tenon.target.x86.asm.Register.RSP;
import static dev.tenon.target.x86.asm.Size.DWORD;
import static dev.tenon.target.x86.asm.Size.QWORD;
import static dev.tenon.target.x86.link.X86Linkage.SCRATCH;
import static dev.tenon.target.x86hotspot.Conventions.THREAD;

import dev.tenon.code.Safepoint;
import dev.tenon.codegen.emit.Label;
import dev.tenon.hotspot.link.HotSpotCompilation;
import dev.tenon.hotspot.link.JavaCallee;
import dev.tenon.hotspot.link.NativeCallee;
import dev.tenon.hotspot.link.Vm;
import dev.tenon.linkage.hotspot.MethodFrame;
import dev.tenon.linkage.hotspot.ThreadField;
import dev.tenon.target.x86.asm.Address;
import dev.tenon.target.x86.asm.Alu;
import dev.tenon.target.x86.asm.Assembler;
import dev.tenon.target.x86.asm.Compute;
import dev.tenon.target.x86.asm.Condition;
import dev.tenon.target.x86.asm.Shift;
import dev.tenon.target.x86.asm.Size;
import org.jspecify.annotations.Nullable;

/** The instructions at a method's entries and exits. */
final class X86Frame extends MethodFrame<X86Writer> {
  private static final int ENTRY_ALIGNMENT = 16;
  private static final int MOVE_IMMEDIATE64_BYTES = 10;
  private static final int POST_CALL_NOP_BYTES = 8;

  private final Assembler asm;
  private final Vm vm;

  X86Frame(HotSpotCompilation compilation, X86Writer out) {
    super(compilation, out, new X86Stubs(compilation, out.asm.usesVex()));
    this.asm = out.asm;
    this.vm = out.vm;
  }

  /** The receiver is in rsi and the cache's data in rax. */
  @Override
  protected void checkInlineCache(NativeCallee miss) {
    Size size = vm.isSet("UseCompressedClassPointers") ? DWORD : QWORD;
    if (vm.isSet("UseCompactObjectHeaders")) {
      asm.alu(Alu.MOV, QWORD, SCRATCH, Address.of(RSI, vm.offset("oopDesc::_mark")));
      asm.shift(Shift.SHR, QWORD, SCRATCH, (int) vm.constant("markWord::klass_shift"));
    } else {
      asm.alu(Alu.MOV, size, SCRATCH, Address.of(RSI, vm.offset("oopDesc::_metadata._klass")));
    }
    Address expected = Address.of(RAX, vm.offset("CompiledICData::_speculated_klass"));
    asm.alu(Alu.CMP, size, SCRATCH, expected);
    out.jumpIf(Condition.NOT_EQUAL, miss);
    asm.align(ENTRY_ALIGNMENT, 0);
  }

  /** HotSpot overwrites five bytes, and whichever instruction comes first is at least that long. */
  @Override
  protected void beginVerifiedEntry() {}

  @Override
  protected void awaitInitialization(long klass, NativeCallee otherwise) {
    Label allowed = new Label();
    asm.moveImmediate64(SCRATCH, klass);
    Address state = Address.of(SCRATCH, vm.offset("InstanceKlass::_init_state"));
    asm.alu(Alu.CMP, Size.BYTE, state, (int) vm.constant("InstanceKlass::fully_initialized"));
    asm.jumpIf(Condition.EQUAL, allowed);
    asm.alu(Alu.CMP, QWORD, THREAD, Address.of(SCRATCH, vm.offset("InstanceKlass::_init_thread")));
    out.jumpIf(Condition.NOT_EQUAL, otherwise);
    out.bind(allowed);
  }

  @Override
  protected void touchStack(int distance) {
    asm.alu(Alu.MOV, DWORD, Address.of(RSP, -distance), RAX);
  }

  /** The guard is the immediate, which must be aligned for the collector to change it. */
  @Override
  protected void jumpIfArmed(int disarmedOffset, Label armed) {
    asm.align(Integer.BYTES, 0);
    out.assembly.mark("ENTRY_BARRIER_PATCH");
    asm.aluFullImmediate(Alu.CMP, DWORD, Address.of(THREAD, disarmedOffset), 0);
    asm.jumpIf(Condition.NOT_EQUAL, armed);
  }

  /** A handler gets the exception in rax, and in rdx the return address of the call that threw. */
  @Override
  protected void returnToThrowingCall() {
    asm.push(RDX);
  }

  @Override
  protected void jumpIfStackAbove(ThreadField limit, boolean orEqual, Label target) {
    asm.alu(Alu.CMP, QWORD, RSP, out.field(limit));
    asm.jumpIf(orEqual ? Condition.ABOVE_OR_EQUAL : Condition.ABOVE, target);
  }

  /** HotSpot redirects a call while others run it, so the displacement must be aligned. */
  @Override
  protected void callJava(JavaCallee callee, String mark, @Nullable Safepoint safepoint) {
    switch (callee.route()) {
      case STATIC, SPECIAL -> {
        asm.align(Integer.BYTES, 1);
        out.assembly.mark(mark);
        out.callNear(callee, safepoint);
      }
      case VIRTUAL, INTERFACE -> {
        asm.align(Integer.BYTES, MOVE_IMMEDIATE64_BYTES + 1);
        out.assembly.mark(mark);
        asm.moveImmediate64(RAX, vm.value("CompilerToVM::Data::Universe_non_oop_bits"));
        out.callNear(callee, safepoint);
      }
      case POINTER -> {
        // HotSpot can tell the length of a call through a register, but not of one through memory.
        int entry = vm.offset("Method::_from_compiled_entry");
        asm.alu(Alu.MOV, QWORD, RAX, Address.of(Conventions.METHOD, entry));
        out.assembly.mark(mark);
        Label start = out.here();
        asm.call(RAX);
        out.assembly.called(start, callee, safepoint);
      }
    }
  }

  @Override
  protected void postCallNop() {
    asm.nop(POST_CALL_NOP_BYTES);
  }

  @Override
  protected void loadPollingPage() {
    asm.alu(Alu.MOV, QWORD, SCRATCH, out.field(ThreadField.POLLING_PAGE));
  }

  @Override
  protected void readPollingPage() {
    asm.alu(Alu.TEST, DWORD, Address.of(SCRATCH, 0), RAX);
  }

  @Override
  protected void passTrapWords(long words) {
    asm.moveImmediate(SCRATCH, words);
  }

  @Override
  protected void countPass(long counter, int patience, Label due) {
    asm.moveImmediate64(SCRATCH, counter);
    asm.alu(Alu.ADD, QWORD, Address.of(SCRATCH, 0), 1);
    asm.alu(Alu.CMP, QWORD, Address.of(SCRATCH, 0), patience);
    asm.jumpIf(Condition.GREATER, due);
  }

  @Override
  protected void restartCount(int wait) {
    Address start = Address.of(SCRATCH, Long.BYTES);
    asm.push(RAX);
    asm.alu(Alu.MOV, QWORD, RAX, start);
    asm.compute(Compute.LEA, QWORD, RAX, Address.of(RAX, RAX, 0, -wait));
    asm.alu(Alu.MOV, QWORD, start, RAX);
    asm.alu(Alu.MOV, QWORD, Address.of(SCRATCH, 0), RAX);
    asm.pop(RAX);
  }
}
