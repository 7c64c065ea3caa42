package dev.tenon.linkage.hotspot;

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
import dev.tenon.model.JavaMethod;
import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.Stress;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The ways into a method's code, to run it, to deoptimize it or to throw, and the ways out:
 * returns, exceptions, calls, polls and traps.
 *
 * <p>HotSpot finds a safepoint by its address, and that of a call is its return address. So a call
 * with a safepoint is always followed by some filler, lest a poll or a handler start right there.
 *
 * @param <W> the machine's writer
 */
public abstract class MethodFrame<W extends Writer> implements FrameCode {
  /** The unit of the flag StackShadowPages, whatever the size of a page. */
  private static final int SHADOW_UNIT = 4096;

  protected final W out;
  final Stubs<W> stubs;
  final Label deoptimizationHandler = new Label();
  private final HotSpotCompilation compilation;
  private @Nullable Label unwindPad;

  /** Each store of a reference calls these. */
  private final Map<NativeCallee.Route, NativeCallee> loggingStubs =
      new EnumMap<>(NativeCallee.Route.class);

  protected MethodFrame(HotSpotCompilation compilation, W out, Stubs<W> stubs) {
    this.compilation = compilation;
    this.out = out;
    this.stubs = stubs;
  }

  @Override
  public final int size() {
    return out.frameSize();
  }

  @Override
  public final FrameCode under(Stress stress, Map<FrameArea, Integer> areas) {
    if (!stress.has(Stress.Kind.GUARDS) && !stress.has(Stress.Kind.SAFEPOINTS)) {
      return this;
    }
    int rescue = Objects.requireNonNull(areas.get(HotSpotCompilation.RESCUE_SLOT));
    return new StressedFrame(this, stress, rescue);
  }

  @Override
  public final void enter() {
    if (compilation.entryBci() != Compilation.METHOD_ENTRY) {
      out.assembly.mark("OSR_ENTRY");
    } else {
      out.assembly.mark("UNVERIFIED_ENTRY");
      if (!compilation.method().is(JavaMethod.Trait.STATIC)) {
        checkInlineCache(out.blob("SharedRuntime_ic_miss_stub"));
      }
      out.assembly.mark("VERIFIED_ENTRY");
      beginVerifiedEntry();
      if (compilation.classToAwait() != 0) {
        // This sends the thread back to resolve the call, which makes it wait.
        NativeCallee resolve = out.blob("SharedRuntime_handle_wrong_method_stub");
        awaitInitialization(compilation.classToAwait(), resolve);
      }
    }
    bangStack();
    out.pushFrame();
    out.assembly.mark("FRAME_COMPLETE");
    entryBarrier();
    out.assembly.outOfLine(this::exceptionHandler);
    out.assembly.outOfLine(this::deoptimizationHandler);
  }

  /**
   * Touches the far end of the shadow zone, so that an overflow shows here, before there is a
   * frame. The zone has room for a frame of up to a page. A larger one, whether ours or those that
   * replace it in the interpreter, touches every further page that it needs.
   */
  private void bangStack() {
    int page = HotSpotConventions.pageBytes(out.vm);
    int shadow = ((int) out.vm.flag("StackShadowPages") * SHADOW_UNIT + page - 1) & -page;
    int needed = Math.max(out.frameSize(), compilation.interpreterFrameBytes());
    int end = shadow + (needed > page ? needed : 0);
    for (int distance = shadow; distance <= end; distance += page) {
      touchStack(distance);
    }
  }

  private void entryBarrier() {
    Label resume = new Label();
    Runnable armed =
        () -> {
          out.call(out.blob("nmethod_entry_barrier"), null);
          out.jump(resume);
        };
    int disarmed = (int) out.vm.value("CompilerToVM::Data::thread_disarmed_guard_value_offset");
    jumpIfArmed(disarmed, out.assembly.outOfLine(armed));
    out.bind(resume);
  }

  private void exceptionHandler() {
    out.assembly.mark("EXCEPTION_HANDLER_ENTRY");
    returnToThrowingCall();
    out.jump(stubs.findHandler());
  }

  /** HotSpot knows a frame that is to be deoptimized by a return address that points just here. */
  private void deoptimizationHandler() {
    out.bind(deoptimizationHandler);
    out.assembly.mark("DEOPT_HANDLER_ENTRY");
    out.assembly.mark("DEOPT_MH_HANDLER_ENTRY");
    out.setReturnAddress(deoptimizationHandler);
    out.jump(out.blob("SharedRuntime_deopt_blob_unpack"));
  }

  @Override
  public final void leave() {
    out.popFrame();
    if (compilation.usesReservedStack()) {
      Label overflowed = out.assembly.outOfLine(this::throwDelayedOverflow);
      jumpIfStackAbove(ThreadField.RESERVED_STACK, true, overflowed);
    }
    Label poll = out.here();
    out.assembly.mark("POLL_RETURN_FAR");
    Label stop = out.assembly.outOfLine(() -> stopAtReturn(poll));
    jumpIfStackAbove(ThreadField.POLLING_WORD, false, stop);
    out.ret();
  }

  /** The method has dipped into the reserved zone, and now its caller gets the overflow. */
  private void throwDelayedOverflow() {
    out.pushLink(false);
    out.callWithThread(
        out.function("SharedRuntime::enable_stack_reserved_zone", NativeCallee.Route.LEAF));
    out.popLink();
    out.jump(out.blob("SharedRuntime_throw_delayed_StackOverflowError_entry"));
  }

  private void stopAtReturn(Label poll) {
    out.storeAddress(ThreadField.POLL_PC, poll);
    out.jump(out.blob("SharedRuntime_polling_page_return_handler"));
  }

  @Override
  public final void unwind() {
    out.popFrame();
    out.jump(stubs.throwToCaller());
  }

  /** The handler of all calls that have no other. A handler finds its exception in the thread. */
  final Label unwindPad() {
    if (unwindPad == null) {
      unwindPad =
          out.assembly.outOfLine(
              () -> {
                out.popFrame();
                out.jump(stubs.rethrowToCaller());
              });
    }
    return unwindPad;
  }

  @Override
  public final void call(Instruction call, @Nullable Safepoint safepoint, @Nullable Label handler) {
    call(call, safepoint, handler, null);
  }

  /** Binds the last label, if there is one, to the return address. */
  final void call(
      Instruction call,
      @Nullable Safepoint safepoint,
      @Nullable Label handler,
      @Nullable Label returned) {
    Callee callee = call.attribute(Callee.class);
    if (callee instanceof JavaCallee java) {
      callJava(java, mark(java.route()), safepoint);
      out.bind(returned);
      out.assembly.handledAt(handler == null ? unwindPad() : handler);
      postCallNop();
      return;
    }
    NativeCallee function = (NativeCallee) callee;
    NativeCallee way =
        switch (function.route()) {
          case LEAF, BLOB -> function;
          case OLD_VALUE, CARD -> logging(function);
          case RUNTIME -> stubs.runtime(function, call);
        };
    out.call(way, safepoint);
    out.bind(returned);
    if (safepoint != null) {
      out.filler();
    }
  }

  private NativeCallee logging(NativeCallee function) {
    NativeCallee way = loggingStubs.get(function.route());
    if (way == null) {
      way = stubs.logging(function, out.assembly.vectorBytes());
      loggingStubs.put(function.route(), way);
    }
    return way;
  }

  private static String mark(JavaCallee.Route route) {
    return switch (route) {
      case STATIC -> "INVOKESTATIC";
      case SPECIAL -> "INVOKESPECIAL";
      case VIRTUAL -> "INVOKEVIRTUAL";
      case INTERFACE -> "INVOKEINTERFACE";
      case POINTER -> "INLINE_INVOKE";
    };
  }

  @Override
  public final void poll(Safepoint safepoint) {
    poll(safepoint, null);
  }

  /** Binds the label, if there is one, to the instruction that faults. */
  final void poll(Safepoint safepoint, @Nullable Label faulting) {
    loadPollingPage();
    out.bind(faulting);
    out.assembly.mark("POLL_FAR");
    out.assembly.poll(safepoint);
    readPollingPage();
  }

  @Override
  public final void trap(Trap trap, Safepoint safepoint) {
    HotSpotCompilation.TrapWords words = compilation.encode(trap, safepoint.state().position());
    passTrapWords(
        (long) words.speculation() << Integer.SIZE | Integer.toUnsignedLong(words.request()));
    out.call(stubs.trap(), safepoint);
    out.filler();
  }

  /**
   * Leaves for the blob unless the receiver's class is the one that the inline cache expects. A
   * null receiver must fault. The verified entry comes next.
   */
  protected abstract void checkInlineCache(NativeCallee miss);

  /** What must come first at the verified entry, which HotSpot overwrites to retire the code. */
  protected abstract void beginVerifiedEntry();

  /**
   * Leaves for the blob unless the class is initialized, or this thread is initializing it. The
   * read of its state must acquire.
   */
  protected abstract void awaitInitialization(long klass, NativeCallee otherwise);

  /** Writes to the stack this far below the stack pointer, a whole number of pages. */
  protected abstract void touchStack(int distance);

  /**
   * Jumps if the method's guard differs from the thread's int at this offset. The collector finds
   * the guard by the mark ENTRY_BARRIER_PATCH, which this sets.
   */
  protected abstract void jumpIfArmed(int disarmedOffset, Label armed);

  /** At the exception handler, makes the next jump look as if the call that threw had made it. */
  protected abstract void returnToThrowingCall();

  /** Compares the stack pointer with a field, as unsigned numbers. */
  protected abstract void jumpIfStackAbove(ThreadField limit, boolean orEqual, Label target);

  /** Writes and records a call in the form that HotSpot patches, and sets its mark. */
  protected abstract void callJava(JavaCallee callee, String mark, @Nullable Safepoint safepoint);

  /** The nop that HotSpot writes into, to walk and deoptimize the frames of virtual threads. */
  protected abstract void postCallNop();

  protected abstract void loadPollingPage();

  /** The instruction that faults. HotSpot decodes it, and knows only one form. */
  protected abstract void readPollingPage();

  /** Puts a number where {@link Stubs#storeTrapWords} expects it. */
  protected abstract void passTrapWords(long words);

  /**
   * Adds one to the first of two words at an address, and jumps if it then exceeds the patience.
   */
  protected abstract void countPass(long counter, int patience, Label due);

  /**
   * Where {@link #countPass} has jumped to: doubles the second word, takes the wait from it, and
   * copies it to the first.
   */
  protected abstract void restartCount(int wait);
}
