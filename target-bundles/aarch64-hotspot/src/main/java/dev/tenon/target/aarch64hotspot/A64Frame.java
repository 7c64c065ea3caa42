package dev.tenon.target.aarch64hotspot;

import static dev.tenon.target.aarch64.asm.Register.LR;
import static dev.tenon.target.aarch64.asm.Register.R10;
import static dev.tenon.target.aarch64.asm.Register.SP;
import static dev.tenon.target.aarch64.asm.Register.ZR;
import static dev.tenon.target.aarch64.asm.Size.DOUBLE;
import static dev.tenon.target.aarch64.asm.Size.WORD;
import static dev.tenon.target.aarch64.link.A64Linkage.SCRATCH;
import static dev.tenon.target.aarch64.link.A64Linkage.SECOND_SCRATCH;
import static dev.tenon.target.aarch64hotspot.Conventions.RECEIVER;
import static dev.tenon.target.aarch64hotspot.Conventions.THREAD;

import dev.tenon.code.Safepoint;
import dev.tenon.codegen.emit.Label;
import dev.tenon.hotspot.link.HotSpotCompilation;
import dev.tenon.hotspot.link.JavaCallee;
import dev.tenon.hotspot.link.NativeCallee;
import dev.tenon.hotspot.link.Vm;
import dev.tenon.linkage.hotspot.MethodFrame;
import dev.tenon.linkage.hotspot.ThreadField;
import dev.tenon.target.aarch64.asm.Address;
import dev.tenon.target.aarch64.asm.Alu;
import dev.tenon.target.aarch64.asm.Assembler;
import dev.tenon.target.aarch64.asm.ConditionCode;
import dev.tenon.target.aarch64.asm.Ordered;
import dev.tenon.target.aarch64.asm.Plain;
import dev.tenon.target.aarch64.asm.Register;
import dev.tenon.target.aarch64.asm.Shift;
import dev.tenon.target.aarch64.asm.Size;
import dev.tenon.target.aarch64.asm.Wide;
import org.jspecify.annotations.Nullable;

/**
 * The instructions at a method's entries and exits.
 *
 * <p>A processor may run an instruction while another one changes it only if both forms are among a
 * few, which include {@code nop}, {@code b} and {@code bl}. HotSpot changes no others in running
 * code: the entry barrier's guard and the contents of an inline cache are data.
 */
final class A64Frame extends MethodFrame<A64Writer> {
  private static final int ENTRY_ALIGNMENT = 16;

  /** Where a call through an inline cache passes the cache's data. */
  private static final Register CACHE = SECOND_SCRATCH;

  private final Assembler asm;
  private final Vm vm;

  A64Frame(HotSpotCompilation compilation, A64Writer out) {
    super(compilation, out, new A64Stubs(compilation));
    this.asm = out.asm;
    this.vm = out.vm;
  }

  /** No argument is in r10. */
  @Override
  protected void checkInlineCache(NativeCallee miss) {
    Size size = vm.isSet("UseCompressedClassPointers") ? WORD : DOUBLE;
    if (vm.isSet("UseCompactObjectHeaders")) {
      asm.load(DOUBLE, SCRATCH, Address.of(RECEIVER, vm.offset("oopDesc::_mark")));
      asm.shift(Shift.LSR, DOUBLE, SCRATCH, SCRATCH, (int) vm.constant("markWord::klass_shift"));
    } else {
      asm.load(size, SCRATCH, Address.of(RECEIVER, vm.offset("oopDesc::_metadata._klass")));
    }
    asm.load(size, R10, Address.of(CACHE, vm.offset("CompiledICData::_speculated_klass")));
    asm.compare(size, SCRATCH, R10);
    Label hit = new Label();
    asm.jumpIf(ConditionCode.EQ, hit);
    out.jump(miss);
    asm.align(ENTRY_ALIGNMENT);
    out.bind(hit);
  }

  @Override
  protected void beginVerifiedEntry() {
    asm.plain(Plain.NOP);
  }

  @Override
  protected void awaitInitialization(long klass, NativeCallee otherwise) {
    Label allowed = new Label();
    int state = vm.offset("InstanceKlass::_init_state");
    asm.moveImmediate(DOUBLE, SECOND_SCRATCH, klass + state);
    asm.ordered(Ordered.LDAR, Size.BYTE, SCRATCH, SECOND_SCRATCH);
    asm.compare(WORD, SCRATCH, vm.constant("InstanceKlass::fully_initialized"));
    asm.jumpIf(ConditionCode.EQ, allowed);
    int initializer = vm.offset("InstanceKlass::_init_thread");
    asm.load(DOUBLE, SCRATCH, Address.of(SECOND_SCRATCH, initializer - state));
    asm.compare(DOUBLE, SCRATCH, THREAD);
    asm.jumpIf(ConditionCode.EQ, allowed);
    out.jump(otherwise);
    out.bind(allowed);
  }

  @Override
  protected void touchStack(int distance) {
    asm.addAny(SCRATCH, SP, -distance);
    asm.store(DOUBLE, ZR, Address.of(SCRATCH, 0));
  }

  /**
   * The collectors that Tenon supports change code only while all threads stand still, so the
   * barrier needs no fence.
   */
  @Override
  protected void jumpIfArmed(int disarmedOffset, Label armed) {
    out.assembly.mark("ENTRY_BARRIER_PATCH");
    out.assembly.mark(HotSpotCompilation.GUARD_LOAD);
    asm.loadLiteral(WORD, SCRATCH, out.here());
    asm.load(WORD, SECOND_SCRATCH, Address.of(THREAD, disarmedOffset));
    asm.compare(WORD, SCRATCH, SECOND_SCRATCH);
    asm.jumpIf(ConditionCode.NE, armed);
  }

  @Override
  protected void returnToThrowingCall() {
    asm.move(DOUBLE, LR, Conventions.THROWING_PC);
  }

  @Override
  protected void jumpIfStackAbove(ThreadField limit, boolean orEqual, Label target) {
    asm.load(DOUBLE, SCRATCH, out.field(limit));
    asm.compare(DOUBLE, SP, SCRATCH);
    asm.jumpIf(orEqual ? ConditionCode.HS : ConditionCode.HI, target);
  }

  /**
   * HotSpot adds a trampoline for each call that it patches, in case the callee is out of reach.
   */
  @Override
  protected void callJava(JavaCallee callee, String mark, @Nullable Safepoint safepoint) {
    JavaCallee.Route route = callee.route();
    if (route == JavaCallee.Route.POINTER) {
      int entry = vm.offset("Method::_from_compiled_entry");
      asm.load(DOUBLE, SCRATCH, Address.of(Conventions.METHOD, entry));
    }
    out.assembly.mark(mark);
    if (route == JavaCallee.Route.VIRTUAL || route == JavaCallee.Route.INTERFACE) {
      asm.patchableMove(DOUBLE, CACHE, 0);
    }
    Label start = out.here();
    if (route == JavaCallee.Route.POINTER) {
      asm.call(SCRATCH);
    } else {
      asm.plain(Plain.PATCHABLE_CALL);
    }
    out.assembly.called(start, callee, safepoint);
  }

  @Override
  protected void postCallNop() {
    asm.plain(Plain.NOP);
    asm.wide(Wide.MOVK, DOUBLE, ZR, 0, 0);
    asm.wide(Wide.MOVK, DOUBLE, ZR, 0, 0);
  }

  @Override
  protected void loadPollingPage() {
    asm.load(DOUBLE, SCRATCH, out.field(ThreadField.POLLING_PAGE));
  }

  @Override
  protected void readPollingPage() {
    asm.load(WORD, ZR, Address.of(SCRATCH, 0));
  }

  @Override
  protected void passTrapWords(long words) {
    asm.moveImmediate(DOUBLE, SECOND_SCRATCH, words);
  }

  @Override
  protected void countPass(long counter, int patience, Label due) {
    asm.moveImmediate(DOUBLE, SCRATCH, counter);
    asm.load(DOUBLE, SECOND_SCRATCH, Address.of(SCRATCH, 0));
    asm.alu(Alu.ADD, DOUBLE, SECOND_SCRATCH, SECOND_SCRATCH, 1);
    asm.store(DOUBLE, SECOND_SCRATCH, Address.of(SCRATCH, 0));
    asm.compare(DOUBLE, SECOND_SCRATCH, patience);
    asm.jumpIf(ConditionCode.GT, due);
  }

  @Override
  protected void restartCount(int wait) {
    asm.load(DOUBLE, SECOND_SCRATCH, Address.of(SCRATCH, Long.BYTES));
    asm.alu(Alu.ADD, DOUBLE, SECOND_SCRATCH, SECOND_SCRATCH, SECOND_SCRATCH);
    asm.alu(Alu.SUB, DOUBLE, SECOND_SCRATCH, SECOND_SCRATCH, wait);
    asm.storePair(DOUBLE, SECOND_SCRATCH, SECOND_SCRATCH, Address.of(SCRATCH, 0));
  }
}
