package dev.tenon.hotspot.link;

import dev.tenon.ir.FrameArea;
import dev.tenon.ir.Trap;
import dev.tenon.plugin.Compilation;
import java.util.List;

/** What the compilations of this host tell a linkage. */
public interface HotSpotCompilation extends Compilation {
  /** The frame area that every method must have, for HotSpot's use while it deoptimizes. */
  FrameArea RESCUE_SLOT = new FrameArea("rescue", 8);

  /**
   * What a trap stores in its thread before it calls the uncommon trap blob.
   *
   * @param request for {@code JavaThread::_pending_deoptimization}
   * @param speculation for {@code JavaThread::_pending_failed_speculation}; it fits 31 bits
   */
  record TrapWords(int request, int speculation) {}

  Vm vm();

  TrapWords encode(Trap trap);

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
