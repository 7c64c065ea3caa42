package dev.tenon.codegen.allocate;

import static dev.tenon.codegen.allocate.Values.first;

import dev.tenon.codegen.flow.IntList;
import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.mir.ReferenceMap;
import java.util.ArrayList;
import java.util.List;

/**
 * Collects the reference map of each safepoint: every register that holds a live reference, and its
 * slot if that has been filled. For a dirty value the latter is known only after the walk, when
 * {@link SpillStores} may have hoisted its store.
 */
final class SafepointMaps {
  /** Stands for the slot of a value that the walk has not stored yet. */
  private static final int SLOT_IF_HOISTED = Integer.MAX_VALUE;

  private final Values values;
  private final Liveness liveness;
  private int block;

  /** The references that entered the block or were defined in it, less some that have died. */
  private final IntList references = new IntList();

  private final List<Safepoint> safepoints = new ArrayList<>();

  /** Pairs of a value and a place, for one safepoint after the other. */
  private final IntList entries = new IntList();

  private boolean hasEnteringReferences;

  private record Safepoint(MachineInstruction instruction, int block, int entriesEnd) {}

  SafepointMaps(Values values, Liveness liveness) {
    this.values = values;
    this.liveness = liveness;
  }

  void startBlock(int number) {
    block = number;
    references.truncate(0);
    hasEnteringReferences = false;
  }

  void defined(int value) {
    if (values.isReference(value) && !values.isPermanent(value) && liveness.isUsed(value)) {
      references.add(value);
    }
  }

  /** Records a safepoint, at the moment when its clobbers are applied and its results are not. */
  void record(MachineInstruction instruction, int index, RegisterState state, Lookahead lookahead) {
    if (!hasEnteringReferences) {
      hasEnteringReferences = true;
      for (int value : liveness.entering(block)) {
        defined(value);
      }
    }
    for (long rest = state.occupied(); rest != 0; rest &= rest - 1) {
      int value = state.occupant(first(rest));
      if (values.isReference(value) && lookahead.survives(value, index)) {
        entries.add(value);
        entries.add(first(rest));
      }
    }
    int kept = 0;
    for (int i = 0; i < references.size(); i++) {
      int value = references.get(i);
      if (lookahead.isLive(value) && lookahead.survives(value, index)) {
        references.set(kept++, value);
        entries.add(value);
        entries.add(state.isDirty(value) ? SLOT_IF_HOISTED : Decisions.slotOf(value));
      }
    }
    references.truncate(kept);
    safepoints.add(new Safepoint(instruction, block, entries.size()));
  }

  void write(SpillStores stores, SpillSlots slots) {
    IntList places = new IntList();
    IntList held = new IntList();
    int next = 0;
    for (Safepoint safepoint : safepoints) {
      places.truncate(0);
      held.truncate(0);
      for (; next < safepoint.entriesEnd(); next += 2) {
        int value = entries.get(next);
        int place = entries.get(next + 1);
        if (place == SLOT_IF_HOISTED) {
          if (!stores.isStoredBefore(value, safepoint.block())) {
            continue;
          }
          place = Decisions.slotOf(value);
        }
        places.add(slots.resolve(place));
        held.add(value);
      }
      safepoint.instruction().setReferenceMap(new ReferenceMap(places.toArray(), held.toArray()));
    }
  }
}
