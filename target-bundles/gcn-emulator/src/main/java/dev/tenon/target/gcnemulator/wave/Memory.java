package dev.tenon.target.gcnemulator.wave;

import dev.tenon.target.gcnemulator.wave.Fault.Kind;
import java.util.ArrayList;
import java.util.List;

/**
 * The global address space. Regions lie so far apart that no 32-bit index leads from one into
 * another. Each lies across a multiple of 2^32 if it can, so that a lost carry is noticed.
 */
public final class Memory {
  private static final int SLOT_BITS = 38;
  private static final int ALIGNMENT = 256;

  /** The first is for null, the second for each wave's private memory. */
  private static final int RESERVED_SLOTS = 2;

  /** Where the private memory of a work-group begins. */
  public static final long PRIVATE = middle(1) - ALIGNMENT;

  private final List<Region> regions = new ArrayList<>();

  /** Gives the bytes an address. Stores go into the array itself. */
  public Region map(String name, byte[] bytes, boolean writable) {
    long base = middle(RESERVED_SLOTS + regions.size()) - (bytes.length / 2 & -ALIGNMENT);
    regions.add(new Region(name, base, bytes, writable));
    return regions.getLast();
  }

  /** The region that is nearest, given which is the wave's private memory. */
  Region near(long address, Region own) {
    long slot = address >>> SLOT_BITS;
    if (slot == 0 || slot >= RESERVED_SLOTS + regions.size()) {
      throw new Fault(Kind.OUT_OF_BOUNDS, "no memory is at or near 0x" + Long.toHexString(address));
    }
    return slot < RESERVED_SLOTS ? own : regions.get((int) slot - RESERVED_SLOTS);
  }

  private static long middle(long slot) {
    return (2 * slot + 1) << (SLOT_BITS - 1);
  }
}
