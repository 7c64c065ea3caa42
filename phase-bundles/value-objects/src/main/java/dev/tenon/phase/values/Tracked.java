package dev.tenon.phase.values;

import dev.tenon.ir.Value;
import dev.tenon.ir.VirtualObject;
import org.jspecify.annotations.Nullable;

/**
 * The identity of an object that a trial follows: one that an allocation made, or that several
 * became at a merge. Two of them are the same object only after both have been allocated.
 */
final class Tracked {
  /** The value that stands for it in entries. No edit leaves a use of it. */
  final Value name;

  /** One of the allocations that it may come from. */
  final Origin origin;

  final Shape shape;
  private @Nullable VirtualObject description;

  Tracked(Value name, Origin origin) {
    this.name = name;
    this.origin = origin;
    this.shape = origin.shape();
  }

  /** What frame states call it. */
  VirtualObject description() {
    if (description == null) {
      description = shape.newVirtualObject();
    }
    return description;
  }

  void setBack(Origin.Setback setback) {
    origin.tally().setbacks.add(setback);
  }

  /** Counts a test of its flag. */
  void countTest(double frequency) {
    origin.tally().tests++;
    origin.tally().tested += frequency;
  }
}
