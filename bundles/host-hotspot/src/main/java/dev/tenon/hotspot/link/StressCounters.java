package dev.tenon.hotspot.link;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Memory in which code that was compiled under stress counts how often it passes a place.
 *
 * <p>Counts only decide when something harmless happens. So threads update them with no care for
 * one another, and when all counters are taken, the oldest get a second user. The memory is
 * allocated at the first request, and never freed, since code may outlive this bundle.
 */
public final class StressCounters {
  private static final int BYTES = 2 * Long.BYTES;
  private static final int COUNT = 1 << 19;
  private static final MemorySegment MEMORY = Arena.global().allocate((long) COUNT * BYTES, BYTES);
  private static final AtomicInteger TAKEN = new AtomicInteger();

  private StressCounters() {}

  /** The address of two 64-bit words, which are zero. */
  public static long take() {
    long offset = (long) Math.floorMod(TAKEN.getAndIncrement(), COUNT) * BYTES;
    return MEMORY.asSlice(offset, BYTES).fill((byte) 0).address();
  }
}
