package dev.tenon.plugin;

import dev.tenon.code.MachineCode;
import dev.tenon.code.TrapSite;
import dev.tenon.count.Counters;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Routine;
import dev.tenon.ir.Trap;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** The host's side of compiling one method. It belongs to one thread. */
@ProviderType
public interface Compilation {
  /** The entry index of a compilation that is not for on-stack replacement. */
  int METHOD_ENTRY = -1;

  /** The method that is compiled. */
  JavaMethod method();

  /** The bytecode index at which the code is entered, or {@link #METHOD_ENTRY}. */
  int entryBci();

  /** The number by which the host's own tools know this compilation. */
  int id();

  /** The processor that it is compiled for. */
  Machine machine();

  /** A primitive type, or a class of {@code java.base}, by {@link JavaClass#name}. No arrays. */
  JavaClass wellKnown(String name);

  /** Whether a guard with this trap may be built: the host can deoptimize, and it never failed. */
  boolean maySpeculate(Trap trap);

  /**
   * Whether there is an interpreter or a collector to hand over to. If not, loops need not stop for
   * polls, and frame states hold no locals. The host must refuse what it cannot lower. It also
   * refuses any write to a constant, so the last write to a place must stay.
   */
  default boolean hasRuntime() {
    return true;
  }

  /**
   * For a host whose exceptions are only their classes: an object to throw for any exception of
   * this class of {@code java.base}. Null if exceptions have to be made, message and all.
   */
  default @Nullable HeapObject standIn(String exceptionClass) {
    return null;
  }

  /** Whether the host lowers this op, on scalars and on lanes, if the target lacks it. */
  default boolean emulates(Op op) {
    return false;
  }

  /**
   * Whether a debugger may look at frames. A frame state then holds every local that has a value,
   * also one that the code will not read again.
   */
  default boolean showsLocals() {
    return false;
  }

  /**
   * Whether a debugger may ask to hear of exceptions. While it does, only the interpreter may throw
   * them: see {@link dev.tenon.ir.Op#IS_WATCHED}.
   */
  default boolean reportsExceptions() {
    return false;
  }

  /**
   * Whether deoptimization can make an object of the Vector API from a whole vector. If not, it has
   * to be told each {@linkplain dev.tenon.ir.VirtualObject.Form#LANES lane}.
   */
  default boolean rebuildsWholeVectors() {
    return true;
  }

  /** Whether the host can lower this routine. One that has any also tells {@link #arrayBase}. */
  default boolean provides(Routine routine) {
    return false;
  }

  /** The offset that {@code Unsafe} takes for an array's first element, or -1 if there is none. */
  default int arrayBase(Storage element) {
    return -1;
  }

  /** Whether callers have no way to pass null for this parameter, as when they pass it inline. */
  default boolean isNeverNull(int parameter) {
    return false;
  }

  /** Which values lie inline, and how. */
  default ValueLayouts layouts() {
    return ValueLayouts.NONE;
  }

  /**
   * What to throw for an instruction that cannot be compiled; for null, for the whole method. A
   * host that has no other way to run it tells the user the source line and the calls that lead
   * there.
   */
  default Declined refusal(@Nullable Instruction instruction, String reason) {
    return new Declined(reason, false);
  }

  /** Null unless the host {@linkplain Host#hasCounters has counters}. */
  default @Nullable Counters counters() {
    return null;
  }

  /** Tells the host that a method's bytecode becomes part of this code. The frontend calls it. */
  void include(JavaMethod method);

  /** The frontend has built IR for this range of the compiled method's own bytecode. */
  default void translated(int startBci, int endBci) {}

  /** The bytes of bytecode compiled so far: the method's own, and those of each inlined copy. */
  int bytecodes();

  /**
   * Whether a profiler may sample the code. The pass that encodes should then give it {@link
   * dev.tenon.code.Site.Source}s.
   */
  default boolean isProfiled() {
    return false;
  }

  /** The traps of the code that the target has written, if the host has them counted. */
  default List<TrapSite> traps() {
    return List.of();
  }

  /**
   * Hands over the finished code.
   *
   * @return the virtual machine's own handle on the installed code
   * @throws Declined if the host cannot take it, as when an assumption no longer holds
   */
  Object install(MachineCode code);
}
