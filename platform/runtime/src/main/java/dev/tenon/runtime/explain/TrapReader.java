package dev.tenon.runtime.explain;

import dev.tenon.platform.TrapCounters;
import java.util.concurrent.atomic.AtomicBoolean;

/** Finds out which traps have been taken since it last looked at the {@link TrapCounters}. */
final class TrapReader {
  /** Code can trap before its record is filed. So an unknown trap is offered so many times. */
  private static final int OFFERS = 3;

  /** Hears of a trap. */
  interface Listener {
    /** Says whether it knows the site with this number. */
    boolean taken(long number, long times);
  }

  private final AtomicBoolean reading = new AtomicBoolean();
  private final int[] words = new int[2 * TrapCounters.SLOTS];
  private final int[] credited = new int[TrapCounters.SLOTS];
  private final byte[] refusals = new byte[TrapCounters.SLOTS];

  /** Does nothing if another thread is at it. */
  void read(Listener listener) {
    if (!reading.compareAndSet(false, true)) {
      return;
    }
    try {
      TrapCounters.copyTo(words);
      for (int slot = 0; slot < credited.length; slot++) {
        if (words[2 * slot + 1] != credited[slot]) {
          offer(slot, listener);
        }
      }
    } finally {
      reading.set(false);
    }
  }

  private void offer(int slot, Listener listener) {
    int count = words[2 * slot + 1];
    long times = Integer.toUnsignedLong(count - credited[slot]);
    // A thread that was held up between its read and its write has set the count back.
    if (count - credited[slot] < 0
        || listener.taken(TrapCounters.numberOf(words[2 * slot]), times)
        || ++refusals[slot] == OFFERS) {
      credited[slot] = count;
      refusals[slot] = 0;
    }
  }
}
