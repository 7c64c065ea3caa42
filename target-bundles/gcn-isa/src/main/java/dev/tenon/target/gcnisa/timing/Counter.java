package dev.tenon.target.gcnisa.timing;

import dev.tenon.target.gcnisa.Chip;

/** The counts of a wave's accesses in flight. Exports have a third, which kernels do not need. */
public enum Counter {
  /** Vector memory, stores included. */
  VM,
  /** Shared and scalar memory. */
  LGKM;

  /** The greatest value of its field in {@code s_waitcnt}, which means no wait. */
  public int max(Chip chip) {
    return this == VM && chip != Chip.GFX803 ? 63 : 15;
  }
}
