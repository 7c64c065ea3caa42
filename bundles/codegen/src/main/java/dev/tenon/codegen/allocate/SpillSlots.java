package dev.tenon.codegen.allocate;

import static dev.tenon.codegen.allocate.Values.NONE;

import dev.tenon.codegen.flow.ControlFlow;
import dev.tenon.codegen.flow.IntList;
import dev.tenon.codegen.mir.Place;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives each spilled value one slot for its whole life. Values whose lives do not overlap share
 * slots. A block parameter and its arguments share one whenever they can, which makes passing them
 * in memory free.
 */
final class SpillSlots {
  /** How many slots a group tries. Where there are more, it starts where the last one stopped. */
  private static final int MOST_TRIED = 64;

  private final Values values;
  private final ControlFlow flow;
  private final Liveness liveness;
  private final int[] blockStarts;
  private final IntList spilled = new IntList();

  /** Pairs of a value and the position where it dies, by rising position. */
  private final IntList deaths = new IntList();

  // By value.
  private final int[] places;
  private final @Nullable Group[] groups;

  private int nextTried;

  /** Values that will share a slot. */
  private static final class Group {
    final int bytes;

    /** Pairs of first and last positions, rising and disjoint. */
    final IntList ranges = new IntList();

    @Nullable Group mergedInto;
    int place = Place.NONE;

    Group(int bytes) {
      this.bytes = bytes;
    }

    Group representative() {
      Group group = this;
      while (group.mergedInto != null) {
        group = group.mergedInto;
      }
      return group;
    }
  }

  private record Slot(int place, int bytes, BitSet busy) {}

  SpillSlots(Values values, ControlFlow flow, Liveness liveness, int[] blockStarts) {
    this.values = values;
    this.flow = flow;
    this.liveness = liveness;
    this.blockStarts = blockStarts;
    places = new int[values.count];
    groups = new Group[values.count];
  }

  /** Makes an incoming stack argument its own spill slot. */
  void arrivesIn(int value, int place) {
    places[value] = place;
  }

  void require(int value) {
    if (groups[value] == null) {
      groups[value] = new Group(values.function.type(value).slotBytes());
      spilled.add(value);
    }
  }

  void dies(int value, int position) {
    deaths.add(value);
    deaths.add(position);
  }

  /** Turns a symbolic place into the real one, and leaves any other as it is. */
  int resolve(int place) {
    int owner = Decisions.ownerOf(place);
    return owner < 0 ? place : places[owner];
  }

  void assign() {
    if (spilled.isEmpty()) {
      return;
    }
    findRanges();
    coalesce(true);
    coalesce(false);
    List<Slot> slots = new ArrayList<>();
    for (int i = 0; i < spilled.size(); i++) {
      Group group = groupOf(spilled.get(i)).representative();
      if (group.place == Place.NONE) {
        group.place = firstFit(group, slots);
      }
      places[spilled.get(i)] = group.place;
    }
  }

  private Group groupOf(int value) {
    Group group = groups[value];
    if (group == null) {
      throw new IllegalStateException("v" + value + " is not spilled");
    }
    return group;
  }

  /** A range opens where a value is defined or enters a block, and ends with the block or value. */
  private void findRanges() {
    for (int i = 0; i < spilled.size(); i++) {
      int value = spilled.get(i);
      int block = liveness.definitionBlock(value);
      if (liveness.definitionIndex(value) != NONE) {
        extend(groupOf(value), blockStarts[block] + liveness.definitionIndex(value) + 1, block);
      }
    }
    int death = 0;
    for (int block = 0; block < flow.size(); block++) {
      for (int value : liveness.entering(block)) {
        Group group = groups[value];
        if (group != null) {
          extend(group, blockStarts[block], block);
        }
      }
      for (; death < deaths.size() && deaths.get(death + 1) < blockStarts[block + 1]; death += 2) {
        Group group = groups[deaths.get(death)];
        if (group != null) {
          group.ranges.set(group.ranges.size() - 1, deaths.get(death + 1));
        }
      }
    }
  }

  private void extend(Group group, int from, int block) {
    IntList ranges = group.ranges;
    if (!ranges.isEmpty() && ranges.get(ranges.size() - 1) == from - 1) {
      ranges.pop();
    } else {
      ranges.add(from);
    }
    ranges.add(blockStarts[block + 1] - 1);
  }

  /** Merges parameters with their arguments, along back edges or along the others. */
  private void coalesce(boolean backEdges) {
    for (int block = flow.size() - 1; block > 0; block--) {
      int[] parameters = flow.block(block).parameters();
      for (int i = 0; i < parameters.length; i++) {
        Group parameter = groups[parameters[i]];
        if (parameter == null) {
          continue;
        }
        for (int predecessor : flow.predecessors(block)) {
          Group argument = groups[flow.block(predecessor).arguments(0)[i]];
          if (argument != null && (predecessor >= block) == backEdges) {
            mergeIfDisjoint(parameter.representative(), argument.representative());
          }
        }
      }
    }
  }

  private static void mergeIfDisjoint(Group first, Group second) {
    if (first.equals(second) || first.bytes != second.bytes) {
      return;
    }
    // The work follows the smaller group, since a parameter may take in thousands of arguments.
    Group small = first.ranges.size() < second.ranges.size() ? first : second;
    Group large = small.equals(first) ? second : first;
    for (int i = 0; i < small.ranges.size(); i += 2) {
      int before = large.ranges.countBelow(small.ranges.get(i));
      if (before % 2 != 0 || before != large.ranges.countBelow(small.ranges.get(i + 1) + 1)) {
        return;
      }
    }
    for (int i = 0; i < small.ranges.size(); i += 2) {
      int before = large.ranges.countBelow(small.ranges.get(i));
      large.ranges.insert(before, small.ranges.get(i));
      large.ranges.insert(before + 1, small.ranges.get(i + 1));
    }
    small.mergedInto = large;
  }

  private int firstFit(Group group, List<Slot> slots) {
    Slot slot = null;
    if (slots.size() <= MOST_TRIED) {
      nextTried = 0;
    }
    for (int left = Math.min(slots.size(), MOST_TRIED); left > 0 && slot == null; left--) {
      Slot tried = slots.get(nextTried);
      nextTried = (nextTried + 1) % slots.size();
      slot = fits(group, tried) ? tried : null;
    }
    if (slot == null) {
      slot = new Slot(values.function.frame().newSpillSlot(group.bytes), group.bytes, new BitSet());
      slots.add(slot);
    }
    for (int i = 0; i < group.ranges.size(); i += 2) {
      slot.busy().set(group.ranges.get(i), group.ranges.get(i + 1) + 1);
    }
    return slot.place();
  }

  private static boolean fits(Group group, Slot slot) {
    if (slot.bytes() != group.bytes) {
      return false;
    }
    for (int i = 0; i < group.ranges.size(); i += 2) {
      int busy = slot.busy().nextSetBit(group.ranges.get(i));
      if (busy < 0) {
        return true;
      }
      if (busy <= group.ranges.get(i + 1)) {
        return false;
      }
    }
    return true;
  }
}
