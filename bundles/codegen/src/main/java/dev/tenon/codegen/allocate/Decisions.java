package dev.tenon.codegen.allocate;

import dev.tenon.codegen.flow.ControlFlow;
import dev.tenon.codegen.mir.Place;

/**
 * What the walk has decided, before the spill slots are known. Until then the slot of a value is a
 * symbolic place, {@link #slotOf}.
 *
 * <p>A <em>position</em> numbers the gaps in which moves can go: one before each instruction and
 * one at the end of each block.
 */
final class Decisions {
  private static final int FIRST_SYMBOLIC = Math.min(Place.NONE, Place.CONSTANT) - 1;

  final Snapshot[] entries;
  final Snapshot[] exits;

  /** The moves at one position happen in parallel. */
  final MoveTable moves;

  /** Stores that replace all others of their value. They come before a position's moves. */
  final MoveTable hoistedStores;

  final SpillStores stores;
  final SpillSlots slots;
  final SafepointMaps safepoints;
  private final Values values;
  private final int[] blockStarts;

  Decisions(Values values, ControlFlow flow, Liveness liveness) {
    this.values = values;
    entries = new Snapshot[flow.size()];
    exits = new Snapshot[flow.size()];
    blockStarts = new int[flow.size() + 1];
    for (int block = 0; block < flow.size(); block++) {
      blockStarts[block + 1] = blockStarts[block] + flow.block(block).instructions().size() + 1;
    }
    moves = new MoveTable(blockStarts[flow.size()]);
    hoistedStores = new MoveTable(blockStarts[flow.size()]);
    stores = new SpillStores(values, flow, liveness);
    slots = new SpillSlots(values, flow, liveness, blockStarts);
    safepoints = new SafepointMaps(values, liveness);
  }

  /** Returns the symbolic place of a value's spill slot. */
  static int slotOf(int value) {
    return FIRST_SYMBOLIC - value;
  }

  /** Returns the value whose slot a symbolic place is, or a negative number for a real place. */
  static int ownerOf(int place) {
    return FIRST_SYMBOLIC - place;
  }

  int position(int block, int index) {
    return blockStarts[block] + index;
  }

  /** Returns where a live value is when no allocatable register holds it. */
  int outsideRegisters(int value) {
    return values.isPermanent(value) ? values.function.permanentPlace(value) : slotOf(value);
  }

  void move(int block, int index, int value, int from, int to) {
    moves.add(position(block, index), value, from, to);
  }

  /** Asks for a dirty value to be in its slot from here on. */
  void store(int block, int index, int value, int register) {
    move(block, index, value, register, slotOf(value));
    stores.request(value, block);
    slots.require(value);
  }
}
