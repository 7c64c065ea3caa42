package dev.tenon.codegen.allocate;

import static dev.tenon.codegen.allocate.Values.first;

/**
 * What the registers hold at the instruction in hand. A value may be in several. It is
 * <em>dirty</em> from its definition until it is stored in its spill slot, which then stays valid,
 * because values never change.
 *
 * <p>The moves before an instruction happen in parallel, so they are first <em>planned</em>, while
 * the registers still show where to read from, and then committed together.
 */
final class RegisterState {
  private final int[] occupants;
  private final long[] registers;
  private final boolean[] dirty;
  private long occupied;
  private final int[] arrivals;
  private long planned;

  RegisterState(Values values) {
    occupants = new int[Long.SIZE - Long.numberOfLeadingZeros(values.allocatable)];
    arrivals = new int[occupants.length];
    registers = new long[values.count];
    dirty = new boolean[values.count];
  }

  /** Returns the registers that hold a value before the planned moves. */
  long occupied() {
    return occupied;
  }

  /** Returns the value in an occupied register before the planned moves. */
  int occupant(int register) {
    return occupants[register];
  }

  /** Returns the registers that hold a value before the planned moves. */
  long registersOf(int value) {
    return registers[value];
  }

  /** Returns the registers that the planned moves write. */
  long planned() {
    return planned;
  }

  /** Returns the registers that hold no value, even after the planned moves. */
  long free() {
    return ~(occupied | planned);
  }

  /** Returns the value in a register that is not free, after the planned moves. */
  int plannedOccupant(int register) {
    return Values.contains(planned, register) ? arrivals[register] : occupants[register];
  }

  /** Returns the registers that hold a value after the planned moves. */
  long plannedRegistersOf(int value) {
    long result = registers[value] & ~planned;
    for (long rest = planned; rest != 0; rest &= rest - 1) {
      if (arrivals[first(rest)] == value) {
        result |= Long.lowestOneBit(rest);
      }
    }
    return result;
  }

  /** Plans to bring a value into a register, unless it is there. */
  void plan(int register, int value) {
    if (!Values.contains(registers[value], register)) {
      arrivals[register] = value;
      planned |= 1L << register;
    }
  }

  /** Carries out the planned moves. */
  void commit() {
    vacate(planned);
    for (; planned != 0; planned &= planned - 1) {
      occupy(first(planned), arrivals[first(planned)]);
    }
  }

  /** Puts a new, dirty value in a free register. */
  void define(int register, int value) {
    occupy(register, value);
    dirty[value] = true;
  }

  /** Empties registers. */
  void vacate(long set) {
    for (long rest = set & occupied; rest != 0; rest &= rest - 1) {
      registers[occupants[first(rest)]] &= ~Long.lowestOneBit(rest);
    }
    occupied &= ~set;
  }

  /** Forgets a value that has died. */
  void release(int value) {
    occupied &= ~registers[value];
    registers[value] = 0;
    dirty[value] = false;
  }

  boolean isDirty(int value) {
    return dirty[value];
  }

  void markStored(int value) {
    dirty[value] = false;
  }

  Snapshot snapshot() {
    long dirtyRegisters = 0;
    for (long rest = occupied; rest != 0; rest &= rest - 1) {
      if (dirty[occupants[first(rest)]]) {
        dirtyRegisters |= Long.lowestOneBit(rest);
      }
    }
    return new Snapshot(occupants.clone(), occupied, dirtyRegisters);
  }

  void restore(Snapshot snapshot) {
    while (occupied != 0) {
      release(occupants[first(occupied)]);
    }
    for (long rest = snapshot.occupied; rest != 0; rest &= rest - 1) {
      int register = first(rest);
      occupy(register, snapshot.occupants[register]);
      dirty[snapshot.occupants[register]] = snapshot.isDirty(register);
    }
  }

  private void occupy(int register, int value) {
    occupants[register] = value;
    registers[value] |= 1L << register;
    occupied |= 1L << register;
  }
}
