package dev.tenon.codegen.mir;

import java.util.Arrays;

/** The places that a collector must visit and update, each listed once. */
public final class ReferenceMap {
  private final int[] places;
  private final int[] values;

  /** Creates a map that keeps both arrays: {@code places[i]} holds {@code values[i]}. */
  public ReferenceMap(int[] places, int[] values) {
    this.places = places;
    this.values = values;
  }

  /**
   * Returns the map for an allocated instruction that deoptimizes and never comes back, which needs
   * only the references in its own state.
   */
  public static ReferenceMap ofState(MachineFunction function, MachineInstruction instruction) {
    int[] stateValues = instruction.stateValues();
    int[] statePlaces = instruction.statePlaces();
    int[] places = new int[stateValues.length];
    int[] values = new int[stateValues.length];
    int size = 0;
    for (int i = 0; i < stateValues.length; i++) {
      int place = statePlaces[i];
      if (place != Place.CONSTANT
          && function.type(stateValues[i]).isReference()
          && !contains(places, size, place)) {
        places[size] = place;
        values[size++] = stateValues[i];
      }
    }
    return new ReferenceMap(Arrays.copyOf(places, size), Arrays.copyOf(values, size));
  }

  /** Returns the number of entries. */
  public int size() {
    return places.length;
  }

  /** Returns an entry's {@link Place}: a register or memory. */
  public int place(int index) {
    return places[index];
  }

  /** Returns an entry's value, whose type tells a wide reference from a narrow one. */
  public int value(int index) {
    return values[index];
  }

  private static boolean contains(int[] places, int size, int place) {
    for (int i = 0; i < size; i++) {
      if (places[i] == place) {
        return true;
      }
    }
    return false;
  }
}
