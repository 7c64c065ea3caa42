package dev.tenon.analysis;

import dev.tenon.ir.FrameState;
import org.jspecify.annotations.Nullable;

/**
 * Spares a walk over a function's states the frames that each shares with the one before. Sharing
 * is mostly among neighbours, so this finds nearly all that a set of frames would, for far less.
 */
final class StateWalk {
  private @Nullable FrameState last;
  private int lastDepth;

  /** Goes on to a state, and gives the innermost of its frames that the last had too, if any. */
  @Nullable FrameState advanceTo(FrameState state) {
    if (state == last) {
      return state;
    }
    FrameState theirs = last;
    int theirDepth = lastDepth;
    last = state;
    lastDepth = 0;
    for (FrameState caller = state.caller(); caller != null; caller = caller.caller()) {
      lastDepth++;
    }
    FrameState mine = state;
    for (int depth = lastDepth; mine != null && theirs != null && mine != theirs; ) {
      if (depth >= theirDepth) {
        mine = mine.caller();
        depth--;
      } else {
        theirs = theirs.caller();
        theirDepth--;
      }
    }
    return mine == theirs ? mine : null;
  }
}
