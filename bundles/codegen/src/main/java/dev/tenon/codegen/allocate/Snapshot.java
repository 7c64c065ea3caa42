package dev.tenon.codegen.allocate;

/**
 * What the registers hold on entry to a block or at its end. A live value that is in no register is
 * in its spill slot, or is permanent.
 */
final class Snapshot {
  /** The value in each register that is {@link #occupied}. */
  final int[] occupants;

  final long occupied;

  /** The registers whose value is not known to be in its spill slot too. */
  final long dirty;

  Snapshot(int[] occupants, long occupied, long dirty) {
    this.occupants = occupants;
    this.occupied = occupied;
    this.dirty = dirty;
  }

  /** Returns a register that holds a value, or {@link Values#NONE}. */
  int registerOf(int value) {
    for (long rest = occupied; rest != 0; rest &= rest - 1) {
      if (occupants[Values.first(rest)] == value) {
        return Values.first(rest);
      }
    }
    return Values.NONE;
  }

  boolean holds(int register, int value) {
    return Values.contains(occupied, register) && occupants[register] == value;
  }

  /** Returns whether a register's value would be lost with it; false for no register. */
  boolean isDirty(int register) {
    return Values.contains(dirty, register);
  }
}
