package dev.tenon.platform;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Memory in which compiled code counts the traps that it takes. It is kept in the API, since code
 * outlives the host that made it.
 *
 * <p>Each {@link dev.tenon.code.TrapSite} has a number, and the low {@link #NAME_BITS} of that are
 * its name. The table has {@link #SLOTS} slots of two 32-bit words, and the name's low bits choose
 * one. A trap stores its name in the first word and adds one to the second. So sites share slots,
 * and a reader credits whatever has been added since its last look to the site that wrote last.
 * Nothing is atomic: threads that trap at the same moment may count once.
 */
public final class TrapCounters {
  /** As many as HotSpot lets a trap carry. */
  public static final int NAME_BITS = 23;

  public static final int SLOTS = 1024;
  public static final int SLOT_BYTES = 2 * Integer.BYTES;

  private static final long NAME_MASK = (1L << NAME_BITS) - 1;
  private static final MemorySegment TABLE =
      Arena.global().allocate(SLOTS * SLOT_BYTES, SLOT_BYTES);
  private static final IntBuffer WORDS =
      TABLE.asByteBuffer().order(ByteOrder.nativeOrder()).asIntBuffer();
  private static final AtomicLong LAST_NUMBER = new AtomicLong();

  private TrapCounters() {}

  /** Where the table is. */
  public static long address() {
    return TABLE.address();
  }

  /** A number that no site has had. */
  public static long nextNumber() {
    return LAST_NUMBER.incrementAndGet();
  }

  /** What the code of the site with this number stores. */
  public static int nameOf(long number) {
    return (int) (number & NAME_MASK);
  }

  /** The latest number with this name. */
  public static long numberOf(int name) {
    long last = LAST_NUMBER.get();
    return last - ((last - name) & NAME_MASK);
  }

  /** Copies the table into an array of two words for each slot. */
  public static void copyTo(int[] words) {
    WORDS.get(0, words);
  }
}
