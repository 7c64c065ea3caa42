package dev.tenon.linkage.hotspot;

import dev.tenon.code.MachineCode;
import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.emit.Label;
import dev.tenon.hotspot.link.HotSpotCompilation;
import dev.tenon.hotspot.link.NativeCallee;
import dev.tenon.hotspot.link.Vm;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.platform.TrapCounters;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The code that all methods share. The host builds each stub the first time that it is asked for,
 * and keeps it in the code cache for good.
 *
 * @param <W> the machine's writer
 */
public abstract class Stubs<W extends Writer> {
  /** As many as every machine has registers for, after the thread. */
  private static final int MOST_ARGUMENTS = 5;

  private final HotSpotCompilation compilation;

  /** Kept, since a method has many traps. */
  private @Nullable NativeCallee trap;

  protected Stubs(HotSpotCompilation compilation) {
    this.compilation = compilation;
  }

  /** Takes the trap's request in the low half of a scratch register, its speculation above. */
  final NativeCallee trap() {
    if (trap == null) {
      trap = stub("tenon_trap", 0, this::writeTrap);
    }
    return trap;
  }

  private void writeTrap(W out) {
    storeTrapWords(out);
    countTrap(out, TrapCounters.address());
    out.jump(out.blob("SharedRuntime_deopt_blob_uncommon_trap"));
  }

  /**
   * Looks as if it were called by the call that threw. Leaves the exception and that call's address
   * in the thread, and goes on at its handler.
   */
  final NativeCallee findHandler() {
    return stub("tenon_find_handler", 0, this::writeFindHandler);
  }

  private void writeFindHandler(W out) {
    out.pushFrame();
    storeException(out);
    callWalkable(
        out, out.function("JVMCIRuntime::exception_handler_for_pc", NativeCallee.Route.RUNTIME));
    out.popFrame();
    jumpToResult(out);
  }

  /**
   * Takes the place of a return, and throws the exception in the result's register in the caller.
   */
  final NativeCallee throwToCaller() {
    return stub("tenon_throw", 0, this::writeThrow);
  }

  private void writeThrow(W out) {
    String lookUp = "SharedRuntime::exception_handler_for_return_address";
    throwInCaller(out, out.function(lookUp, NativeCallee.Route.LEAF));
  }

  /** As {@link #throwToCaller}, for the exception that {@link #findHandler} left in the thread. */
  final NativeCallee rethrowToCaller() {
    return stub("tenon_rethrow", 0, this::writeRethrow);
  }

  private void writeRethrow(W out) {
    out.loadResult(ThreadField.EXCEPTION);
    out.clear(ThreadField.EXCEPTION);
    out.clear(ThreadField.EXCEPTION_PC);
    writeThrow(out);
  }

  /** The way to a callee of the route {@code RUNTIME}. */
  final NativeCallee runtime(NativeCallee callee, Instruction call) {
    requireRegisterArguments(callee, call);
    boolean givesObject = call.kind() == Kind.REF;
    String name = (givesObject ? "tenon_object_from " : "tenon_call ").concat(callee.name());
    return stub(name, 0, out -> writeRuntime(out, callee, givesObject));
  }

  private void writeRuntime(W out, NativeCallee callee, boolean givesObject) {
    out.pushFrame();
    callWalkable(out, callee);
    if (givesObject) {
      out.loadResult(ThreadField.RESULT);
      out.clear(ThreadField.RESULT);
    }
    out.popFrame();
    out.ret();
  }

  /** The VM would later trust a stale pc, even one that it has filled in itself. */
  private void callWalkable(W out, NativeCallee callee) {
    anchorAndCall(out, callee);
    out.clear(ThreadField.LAST_JAVA_SP);
    out.clear(ThreadField.LAST_JAVA_PC);
  }

  /**
   * The way to a callee that logs for G1. Its one argument is on the stack.
   *
   * @param vectorBytes of the caller's widest vector
   */
  final NativeCallee logging(NativeCallee callee, int vectorBytes) {
    int kept = Math.max(vectorBytes, Long.BYTES);
    String name = String.join(" ", "tenon_logging", Integer.toString(kept), callee.name());
    return stub(name, savedBytes(kept), out -> writeLogging(out, callee, kept));
  }

  private void writeLogging(W out, NativeCallee callee, int vectorBytes) {
    Label done = new Label();
    Label full = new Label();
    boolean card = callee.route() == NativeCallee.Route.CARD;
    String log =
        card ? "G1ThreadLocalData::dirty_card_queue" : "G1ThreadLocalData::satb_mark_queue";
    jumpIfArgumentIsNull(out, done);
    int room = (int) out.vm.constant(log.concat("_index_offset"));
    logArgument(out, room, (int) out.vm.constant(log.concat("_buffer_offset")), full);
    out.bind(done);
    out.ret();
    out.bind(full);
    out.pushFrame();
    saveRegisters(out, vectorBytes);
    loadArgument(out, 1, out.frameSize());
    out.callWithThread(callee);
    restoreRegisters(out, vectorBytes);
    out.popFrame();
    out.ret();
  }

  private static void requireRegisterArguments(NativeCallee callee, Instruction call) {
    boolean fit = call.operandCount() <= MOST_ARGUMENTS;
    for (int i = 0; i < call.operandCount(); i++) {
      fit &= !call.operand(i).kind().isFloat();
    }
    if (!fit) {
      throw new IllegalArgumentException(
          "a stub passes at most five integers or references, unlike " + callee.name());
    }
  }

  private NativeCallee stub(String name, int bodyBytes, Consumer<W> body) {
    Supplier<MachineCode> code =
        () -> {
          W out = writer(compilation.vm(), new Assembly(), bodyBytes);
          body.accept(out);
          return out.assembly.finish(out.frameSize(), Map.of());
        };
    return new NativeCallee(
        name, compilation.stub(getClass(), name, code), NativeCallee.Route.BLOB);
  }

  protected abstract W writer(Vm vm, Assembly assembly, int bodyBytes);

  /** Stores the two halves of what {@link MethodFrame#passTrapWords} was given in the thread. */
  protected abstract void storeTrapWords(W out);

  /**
   * Counts the trap whose request is in the thread, in the {@link TrapCounters} at this address. It
   * may change only the scratch registers and the flags.
   */
  protected abstract void countTrap(W out, long table);

  /** Stores the exception and the address that HotSpot passes to a handler in the thread. */
  protected abstract void storeException(W out);

  /** Drops the return address, and goes on at the address that a C function has returned. */
  protected abstract void jumpToResult(W out);

  /**
   * Goes on in the caller's handler, in the way that HotSpot enters one.
   *
   * @param lookUp takes the thread and the return address, gives the handler, and reaches no
   *     safepoint. So the exception can wait in a register.
   */
  protected abstract void throwInCaller(W out, NativeCallee lookUp);

  /** Tells the thread where its last frame is, and then is as {@link Writer#callWithThread}. */
  protected abstract void anchorAndCall(W out, NativeCallee callee);

  /**
   * This and the next run before there is a frame, on the first argument on the stack. They may
   * change only the scratch registers and the flags.
   */
  protected abstract void jumpIfArgumentIsNull(W out, Label target);

  /**
   * Puts the argument into a buffer that is filled from its end, or jumps if that is full.
   *
   * @param room where the thread keeps the size of the buffer's free part, in bytes
   * @param buffer where it keeps the buffer's address
   */
  protected abstract void logArgument(W out, int room, int buffer, Label full);

  /** The room that {@link #saveRegisters} needs. */
  protected abstract int savedBytes(int vectorBytes);

  /**
   * Saves, from the stack pointer up, what a C function may change and the allocator may be using.
   *
   * @param vectorBytes how much of each vector register
   */
  protected abstract void saveRegisters(W out, int vectorBytes);

  protected abstract void restoreRegisters(W out, int vectorBytes);

  /** Loads the C argument with this index from a distance above the stack pointer. */
  protected abstract void loadArgument(W out, int index, int stackOffset);
}
