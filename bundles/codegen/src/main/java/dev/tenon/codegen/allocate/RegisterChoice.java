package dev.tenon.codegen.allocate;

import static dev.tenon.codegen.allocate.Values.NONE;
import static dev.tenon.codegen.allocate.Values.avoiding;
import static dev.tenon.codegen.allocate.Values.first;

import dev.tenon.codegen.flow.ControlFlow;

/** The policy within a block: which free register a value gets, and which value gives one up. */
final class RegisterChoice {
  /** How much further off a value counts as being if evicting it adds no store worth counting. */
  private static final int NO_STORE_BONUS = UseForecast.HALF_LIFE;

  private final ControlFlow flow;
  private final Liveness liveness;
  private final Lookahead lookahead;
  private final Preferences preferences;
  private final RegisterState state;
  private final long calleeSaved;

  /** The distance to the next use of each value that is in a register. */
  private final int[] distances;

  private double frequency;
  private long contested;
  private long heldAtHeader;

  RegisterChoice(
      Values values,
      ControlFlow flow,
      Liveness liveness,
      Lookahead lookahead,
      Preferences preferences,
      RegisterState state) {
    this.flow = flow;
    this.liveness = liveness;
    this.lookahead = lookahead;
    this.preferences = preferences;
    this.state = state;
    calleeSaved = values.calleeSaved;
    distances = new int[values.count];
  }

  /**
   * Starts on a block whose registers are restored and whose lookahead is scanned.
   *
   * @param contested the registers that instructions of the surrounding loop insist on
   * @param heldAtHeader the registers that the loop's next iteration expects values in
   */
  void startBlock(int block, long contested, long heldAtHeader) {
    this.contested = contested;
    this.heldAtHeader = heldAtHeader;
    frequency = flow.frequency(block);
    for (long rest = state.occupied(); rest != 0; rest &= rest - 1) {
      int value = state.occupant(first(rest));
      distances[value] = lookahead.distance(value);
    }
  }

  int distance(int value) {
    return distances[value];
  }

  void setDistance(int value, int distance) {
    distances[value] = distance;
  }

  /** Notes the register in which a value is defined. */
  void defined(int value, int register) {
    preferences.settle(value, register);
  }

  /** Returns the candidate in which a value would save a move, or {@link Values#NONE}. */
  int preferred(int value, long candidates) {
    return preferences.preferred(value, candidates);
  }

  /** Picks among free registers for a value, or for a temporary if there is no value. */
  int amongFree(int value, long free, int index) {
    if (value != NONE) {
      long lasting = lookahead.unclaimed(free, value, index);
      // A register that the next call spares saves a store and a load, which beats saving a move.
      boolean outlastsCall = lasting != free && (lasting & ~lookahead.everSpared()) == 0;
      int preferred = preferences.preferred(value, outlastsCall ? lasting : free);
      if (preferred != NONE) {
        return preferred;
      }
      free = lasting;
      if (lookahead.leavesBlock(value)) {
        free = avoiding(free, contested);
      }
    }
    return first(avoiding(avoiding(free, heldAtHeader), lookahead.everSpared() | calleeSaved));
  }

  /** Picks the register whose value is missed least, among some that are not free. */
  int victim(long candidates, int index) {
    int best = NONE;
    int bestScore = Integer.MIN_VALUE;
    for (long rest = candidates; rest != 0; rest &= rest - 1) {
      int score = evictionScore(state.plannedOccupant(first(rest)), index);
      if (score > bestScore) {
        best = first(rest);
        bestScore = score;
      }
    }
    return best;
  }

  private int evictionScore(int value, int index) {
    if (Long.bitCount(state.plannedRegistersOf(value)) > 1) {
      return Integer.MAX_VALUE;
    }
    if (distances[value] <= index) {
      return 0;
    }
    // A value from colder code will be stored there.
    boolean needsStore =
        state.isDirty(value) && 2 * flow.frequency(liveness.definitionBlock(value)) > frequency;
    return distances[value] + (needsStore ? 0 : NO_STORE_BONUS);
  }
}
