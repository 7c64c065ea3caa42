package dev.tenon.target.x86hotspot;

import static dev.tenon.target.x86.asm.Register.RAX;
import static dev.tenon.target.x86.asm.Register.RBP;
import static dev.tenon.target.x86.asm.Register.RSP;
import static dev.tenon.target.x86.asm.Size.DWORD;
import static dev.tenon.target.x86.asm.Size.QWORD;
import static dev.tenon.target.x86.link.X86Linkage.SCRATCH;

import dev.tenon.code.Safepoint;
import dev.tenon.codegen.emit.Label;
import dev.tenon.codegen.link.FrameCode;
import dev.tenon.hotspot.link.HotSpotCompilation;
import dev.tenon.hotspot.link.JavaCallee;
import dev.tenon.hotspot.link.NativeCallee;
import dev.tenon.ir.Callee;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Trap;
import dev.tenon.plugin.Stress;
import dev.tenon.target.x86.asm.Address;
import dev.tenon.target.x86.asm.Alu;
import dev.tenon.target.x86.asm.Assembler;
import dev.tenon.target.x86.asm.Compute;
import dev.tenon.target.x86.asm.Condition;
import dev.tenon.target.x86.asm.Plain;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The ways out of a method's code: returns, exceptions, calls, polls and traps.
 *
 * <p>HotSpot finds a safepoint by its address, and that of a call is its return address. So a call
 * with a safepoint is always followed by some filler, lest a poll or a handler start right there.
 */
final class MethodFrame implements FrameCode {
  private static final String POLL_DATA = "Thread::_poll_data";
  private static final int MOVE_IMMEDIATE64_BYTES = 10;

  /** HotSpot writes into the nop after a Java call, to walk and deoptimize virtual threads. */
  private static final int POST_CALL_NOP_BYTES = 8;

  private final HotSpotCompilation compilation;
  private final Writer out;
  private final Assembler asm;
  private final Label deoptimizationHandler = new Label();
  private @Nullable Label unwindPad;

  MethodFrame(HotSpotCompilation compilation, Writer out) {
    this.compilation = compilation;
    this.out = out;
    this.asm = out.asm;
  }

  @Override
  public int size() {
    return out.frameSize();
  }

  @Override
  public void enter() {
    new Entries(compilation, out, deoptimizationHandler).write();
  }

  @Override
  public FrameCode under(Stress stress, Map<FrameArea, Integer> areas) {
    if (!stress.has(Stress.Kind.GUARDS) && !stress.has(Stress.Kind.SAFEPOINTS)) {
      return this;
    }
    int rescue = Objects.requireNonNull(areas.get(HotSpotCompilation.RESCUE_SLOT));
    return new StressedFrame(this, out, stress, rescue);
  }

  Label deoptimizationHandler() {
    return deoptimizationHandler;
  }

  @Override
  public void leave() {
    out.popFrame();
    if (compilation.usesReservedStack()) {
      Address activation =
          out.threadField("JavaThread::_stack_overflow_state._reserved_stack_activation");
      asm.alu(Alu.CMP, QWORD, RSP, activation);
      asm.jumpIf(Condition.ABOVE_OR_EQUAL, out.assembly.outOfLine(this::throwDelayedOverflow));
    }
    Label poll = out.here();
    out.assembly.mark("POLL_RETURN_FAR");
    Address word = out.threadField(POLL_DATA, "SafepointMechanism::ThreadData::_polling_word");
    asm.alu(Alu.CMP, QWORD, RSP, word);
    asm.jumpIf(Condition.ABOVE, out.assembly.outOfLine(() -> stopAtReturn(poll)));
    asm.plain(Plain.RET);
  }

  /** The method has dipped into the reserved zone, and now its caller gets the overflow. */
  private void throwDelayedOverflow() {
    asm.push(RBP); // Aligns the stack.
    out.callWithThread(
        out.function("SharedRuntime::enable_stack_reserved_zone", NativeCallee.Route.LEAF));
    asm.pop(RBP);
    out.jumpNear(out.blob("SharedRuntime_throw_delayed_StackOverflowError_entry"));
  }

  private void stopAtReturn(Label poll) {
    asm.compute(Compute.LEA, QWORD, SCRATCH, Address.of(poll));
    asm.alu(Alu.MOV, QWORD, out.threadField("JavaThread::_saved_exception_pc"), SCRATCH);
    out.jumpNear(out.blob("SharedRuntime_polling_page_return_handler"));
  }

  @Override
  public void unwind() {
    out.popFrame();
    out.jumpNear(Stubs.throwToCaller(out));
  }

  /** The handler of all calls that have no other. A handler finds its exception in the thread. */
  Label unwindPad() {
    if (unwindPad == null) {
      unwindPad =
          out.assembly.outOfLine(
              () -> {
                out.popFrame();
                out.jumpNear(Stubs.rethrowToCaller(out));
              });
    }
    return unwindPad;
  }

  @Override
  public void call(Instruction call, @Nullable Safepoint safepoint, @Nullable Label handler) {
    call(call, safepoint, handler, null);
  }

  /** Binds the last label, if there is one, to the return address. */
  void call(
      Instruction call,
      @Nullable Safepoint safepoint,
      @Nullable Label handler,
      @Nullable Label returned) {
    Callee callee = call.attribute(Callee.class);
    if (callee instanceof JavaCallee java) {
      callJava(java, safepoint);
      bind(returned);
      out.assembly.handledAt(handler == null ? unwindPad() : handler);
      asm.nop(POST_CALL_NOP_BYTES);
      return;
    }
    NativeCallee function = (NativeCallee) callee;
    switch (function.route()) {
      case LEAF -> out.callFar(function, safepoint);
      case BLOB -> out.callNear(function, safepoint);
      case PRESERVING -> out.callNear(Stubs.preserving(out, function, call), safepoint);
      case RUNTIME -> out.callNear(Stubs.runtime(out, function, call), safepoint);
    }
    bind(returned);
    if (safepoint != null) {
      asm.nop(1);
    }
  }

  private void bind(@Nullable Label label) {
    if (label != null) {
      out.assembly.code().bind(label);
    }
  }

  /** HotSpot redirects a call while others run it, so the displacement must be aligned. */
  private void callJava(JavaCallee callee, @Nullable Safepoint safepoint) {
    JavaCallee.Route route = callee.route();
    switch (route) {
      case STATIC, SPECIAL -> {
        asm.align(Integer.BYTES, 1);
        out.assembly.mark(route == JavaCallee.Route.STATIC ? "INVOKESTATIC" : "INVOKESPECIAL");
        out.callNear(callee, safepoint);
      }
      case VIRTUAL, INTERFACE -> {
        asm.align(Integer.BYTES, MOVE_IMMEDIATE64_BYTES + 1);
        out.assembly.mark(route == JavaCallee.Route.VIRTUAL ? "INVOKEVIRTUAL" : "INVOKEINTERFACE");
        asm.moveImmediate64(RAX, out.vm.value("CompilerToVM::Data::Universe_non_oop_bits"));
        out.callNear(callee, safepoint);
      }
      case POINTER -> {
        // HotSpot can tell the length of a call through a register, but not of one through memory.
        int entry = out.vm.offset("Method::_from_compiled_entry");
        asm.alu(Alu.MOV, QWORD, RAX, Address.of(Conventions.METHOD, entry));
        out.assembly.mark("INLINE_INVOKE");
        Label start = out.here();
        asm.call(RAX);
        out.assembly.called(start, callee, safepoint);
      }
    }
  }

  @Override
  public void poll(Safepoint safepoint) {
    poll(safepoint, null);
  }

  /**
   * Binds the label, if there is one, to the instruction that faults. HotSpot decodes that to step
   * over it, and knows only this form.
   */
  void poll(Safepoint safepoint, @Nullable Label faulting) {
    Address page = out.threadField(POLL_DATA, "SafepointMechanism::ThreadData::_polling_page");
    asm.alu(Alu.MOV, QWORD, SCRATCH, page);
    bind(faulting);
    out.assembly.mark("POLL_FAR");
    out.assembly.poll(safepoint);
    asm.alu(Alu.TEST, DWORD, Address.of(SCRATCH, 0), RAX);
  }

  @Override
  public void trap(Trap trap, Safepoint safepoint) {
    HotSpotCompilation.TrapWords words = compilation.encode(trap);
    long both =
        (long) words.speculation() << Integer.SIZE | Integer.toUnsignedLong(words.request());
    asm.moveImmediate(SCRATCH, both);
    out.callNear(Stubs.trap(out), safepoint);
    asm.plain(Plain.INT3);
  }
}
