package dev.tenon.hotspot.link;

import dev.tenon.code.MachineCode;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.Position;
import dev.tenon.ir.Trap;
import dev.tenon.plugin.Compilation;
import java.util.List;
import java.util.function.Supplier;

/** What the compilations of this host tell a linkage. */
public interface HotSpotCompilation extends Compilation {
  /** The frame area that every method must have, for HotSpot's use while it deoptimizes. */
  FrameArea RESCUE_SLOT = new FrameArea("rescue", 8);

  /**
   * The mark for a load, relative to its own address, that the host is to point at four bytes of
   * the method's data. Where a processor cannot be relied on to see a changed immediate, the entry
   * barrier keeps its guard there.
   */
  String GUARD_LOAD = "GUARD_LOAD";

  /**
   * A trap's request is the complement of its fields. From this bit up, they hold the name by which
   * {@link dev.tenon.platform.TrapCounters} knows the trap.
   */
  int TRAP_NAME_SHIFT = 8;

  /**
   * What a trap stores in its thread before it calls the uncommon trap blob.
   *
   * @param request for {@code JavaThread::_pending_deoptimization}
   * @param speculation for {@code JavaThread::_pending_failed_speculation}; it fits 31 bits
   */
  record TrapWords(int request, int speculation) {}

  Vm vm();

  /**
   * The address of a runtime stub, which is built the first time that a linkage asks for its name.
   * It is installed unless the process has one of the same name and content. A call in it needs no
   * safepoint: the host records an empty one for each that walks the stack.
   *
   * @param linkage a class of the bundle that writes the code
   */
  long stub(Class<?> linkage, String name, Supplier<MachineCode> code);

  /** The words for one more trap, which resumes at this position. */
  TrapWords encode(Trap trap, Position resumed);

  /** Whether the code holds a {@code ReservedStackAccess} method, and must check on its way out. */
  boolean usesReservedStack();

  /**
   * The class whose initialization other threads must wait for at the entry, as a pointer; zero if
   * there is none.
   */
  long classToAwait();

  /** The most stack that the interpreter's frames for any state of this code may take. */
  int interpreterFrameBytes();

  /** The areas that the frame must have, though perhaps no instruction names them. */
  default List<FrameArea> frameAreas() {
    return List.of(RESCUE_SLOT);
  }
}
