package dev.tenon.codegen.check;

import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.Place;
import dev.tenon.codegen.mir.RegisterFile;
import java.util.Arrays;

/**
 * The value that each place is known to hold. There is one cell for each register, then one for
 * each word of the frame, then one for each word of the incoming arguments.
 */
final class Contents {
  // A cell holds a value plus FIRST_VALUE, so that a new array knows nothing.
  private static final int UNKNOWN = 0;
  private static final int RUINED = 1;
  private static final int FIRST_VALUE = 2;

  private final MachineFunction function;
  private int[] cells;

  Contents(MachineFunction function) {
    this(function, new int[RegisterFile.LIMIT + function.frame().size() / Long.BYTES]);
  }

  private Contents(MachineFunction function, int[] cells) {
    this.function = function;
    this.cells = cells;
  }

  Contents copy() {
    return new Contents(function, cells.clone());
  }

  boolean holds(int place, int value) {
    if (place < 0) {
      return false;
    }
    int cell = cellOf(place);
    int words = words(place, value);
    for (int word = 0; word < words; word++) {
      if (cell + word >= cells.length || cells[cell + word] != encode(value, word)) {
        return false;
      }
    }
    return true;
  }

  void write(int place, int value) {
    int cell = cellOf(place);
    int words = words(place, value);
    if (cell + words > cells.length) {
      cells = Arrays.copyOf(cells, cell + words);
    }
    for (int word = 0; word < words; word++) {
      cells[cell + word] = encode(value, word);
    }
  }

  void erase(int place) {
    if (cellOf(place) < cells.length) {
      cells[cellOf(place)] = UNKNOWN;
    }
  }

  void eraseRegisters(long registers) {
    for (long rest = registers; rest != 0; rest &= rest - 1) {
      cells[Long.numberOfTrailingZeros(rest)] = UNKNOWN;
    }
  }

  void eraseOutgoingArguments() {
    int end = RegisterFile.LIMIT + function.frame().outgoingBytes() / Long.BYTES;
    Arrays.fill(cells, RegisterFile.LIMIT, end, UNKNOWN);
  }

  /** Does what a moving collector does to references that it is not told of. */
  void ruinReferences() {
    for (int cell = 0; cell < cells.length; cell++) {
      if (cells[cell] >= FIRST_VALUE && function.type(cells[cell] - FIRST_VALUE).isReference()) {
        cells[cell] = RUINED;
      }
    }
  }

  /** Forgets what another path does not agree with, and returns whether there was any. */
  boolean keepOnlyShared(Contents other) {
    boolean changed = false;
    for (int cell = 0; cell < cells.length; cell++) {
      int mine = cells[cell];
      int theirs = cell < other.cells.length ? other.cells[cell] : UNKNOWN;
      if (mine != theirs && mine != UNKNOWN && mine != RUINED) {
        cells[cell] = theirs == RUINED ? RUINED : UNKNOWN;
        changed = true;
      }
    }
    return changed;
  }

  String describe(int place) {
    int cell = place >= 0 && cellOf(place) < cells.length ? cells[cellOf(place)] : UNKNOWN;
    if (cell == RUINED) {
      return "a reference that a reference map left out";
    }
    return cell >= FIRST_VALUE ? "v" + (cell - FIRST_VALUE) : "no known value";
  }

  /** The later words of a vector differ from its first, so that a shifted read fails. */
  private static int encode(int value, int word) {
    return word == 0 ? value + FIRST_VALUE : -(value + FIRST_VALUE);
  }

  private int words(int place, int value) {
    return Place.isRegister(place) ? 1 : function.type(value).slotBytes() / Long.BYTES;
  }

  private int cellOf(int place) {
    if (Place.isRegister(place)) {
      return place;
    }
    int offset = Place.offset(place) + (Place.isIncoming(place) ? function.frame().size() : 0);
    return RegisterFile.LIMIT + offset / Long.BYTES;
  }
}
