package dev.tenon.linkage.hotspot;

import dev.tenon.code.Safepoint;
import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.emit.Label;
import dev.tenon.hotspot.link.NativeCallee;
import dev.tenon.hotspot.link.Vm;
import org.jspecify.annotations.Nullable;

/**
 * The idioms that methods and stubs share: the frame, the thread's fields, and calls into the VM.
 * Each may destroy the machine's scratch registers and its flags.
 *
 * <p>From the stack pointer up, a frame holds its body, padding to a multiple of 16 bytes, and the
 * <em>link</em>: the caller's frame pointer and the return address.
 */
public abstract class Writer {
  private static final int FRAME_ALIGNMENT = 16;
  private static final int LINK_BYTES = 2 * Long.BYTES;

  public final Vm vm;
  public final Assembly assembly;
  private final int bodyBytes;

  protected Writer(Vm vm, Assembly assembly, int bodyBytes) {
    this.vm = vm;
    this.assembly = assembly;
    this.bodyBytes = (bodyBytes + FRAME_ALIGNMENT - 1) & -FRAME_ALIGNMENT;
  }

  public final int frameSize() {
    return bodyBytes + LINK_BYTES;
  }

  public final void pushFrame() {
    pushLink(HotSpotConventions.keepsFramePointer(vm));
    if (bodyBytes > 0) {
      moveStack(-bodyBytes);
    }
  }

  /**
   * Reloads the frame pointer even if the code never used it: the collector may have changed the
   * saved one.
   */
  public final void popFrame() {
    if (bodyBytes > 0) {
      moveStack(bodyBytes);
    }
    popLink();
  }

  public final Label here() {
    return assembly.code().here();
  }

  /** Places the label, if there is one, at the next instruction. */
  public final void bind(@Nullable Label label) {
    if (label != null) {
      assembly.code().bind(label);
    }
  }

  /** Code of the VM in the code cache, by its name in {@code CompilerToVM::Data}. */
  final NativeCallee blob(String name) {
    return new NativeCallee(
        name, vm.value("CompilerToVM::Data::".concat(name)), NativeCallee.Route.BLOB);
  }

  /** A C function of the VM. */
  final NativeCallee function(String name, NativeCallee.Route route) {
    return new NativeCallee(name, vm.address(name), route);
  }

  /** Completes the link after a call, and if asked points the frame pointer at it. */
  protected abstract void pushLink(boolean pointedAt);

  /** Undoes {@link #pushLink}, so that all is as a call leaves it. */
  protected abstract void popLink();

  /** Adds a multiple of 16 to the stack pointer. */
  protected abstract void moveStack(int bytes);

  /** Returns to the caller, once the frame is gone. */
  public abstract void ret();

  public abstract void jump(Label target);

  /** Jumps to code in the code cache. */
  public abstract void jump(NativeCallee blob);

  /** Calls any address, and keeps what {@link MethodFrame#passTrapWords} has passed. */
  public abstract void call(NativeCallee callee, @Nullable Safepoint safepoint);

  /** Calls a C function whose first argument is the thread. */
  public abstract void callWithThread(NativeCallee callee);

  /** Makes the next jump look like a call that returns to the label. */
  public abstract void setReturnAddress(Label address);

  /** An instruction that only takes up an address. */
  public abstract void filler();

  public abstract void clear(ThreadField field);

  /** Reads a field into the register of a result, which is also that of an exception. */
  public abstract void loadResult(ThreadField field);

  /** Stores a label's address in a field. */
  public abstract void storeAddress(ThreadField field, Label address);

  /** Stores a label's address at a distance from the stack pointer. */
  public abstract void storeAddress(int stackOffset, Label address);
}
