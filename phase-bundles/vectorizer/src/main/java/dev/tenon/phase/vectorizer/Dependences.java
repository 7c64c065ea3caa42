package dev.tenon.phase.vectorizer;

import dev.tenon.analysis.internal.Linear;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the accesses whose order a vector changes, where that could matter.
 *
 * <p>A vector makes an access for all its iterations before it makes the next. That is wrong only
 * if one of two accesses writes, and the later one touches an element some iterations <em>before
 * </em> the earlier one does, but fewer than there are lanes. Two references may be one array, and
 * most indexes are variables, so this is mostly left to a test before the loop.
 */
final class Dependences {
  /**
   * Two accesses that must be in different arrays, or else far enough apart.
   *
   * @param lead by how many iterations the second is ahead, up to wrapping around
   * @param fixed whether the second is a read of one element, which is made before the loop. The
   *     first then must not get to that element at all.
   */
  record Hazard(Elements first, Elements second, Linear lead, boolean fixed) {
    private boolean isSame(Hazard other) {
      return fixed == other.fixed
          && first.isInArrayOf(other.first)
          && second.isInArrayOf(other.second)
          && lead.minus(other.lead).isZero();
    }
  }

  private static final int MOST_HAZARDS = 16;

  /** A read that takes parts of several writes this recent has to wait for them. */
  private static final int RECENT = 64;

  private final List<Hazard> hazards = new ArrayList<>(0);
  private final Linear distance;
  private int lanes;

  /** For vectors of at most so many lanes. */
  Dependences(Kernel kernel, int mostLanes) throws Obstacle {
    lanes = mostLanes;
    distance = kernel.counted().distance();
    List<Node> accesses = kernel.accesses();
    for (int i = 0; i < accesses.size(); i++) {
      for (Node later : accesses.subList(i + 1, accesses.size())) {
        Node earlier = accesses.get(i);
        boolean writes = earlier.role == Node.Role.STORE || later.role == Node.Role.STORE;
        if (writes && earlier.elements().mayBeInArrayOf(later.elements())) {
          consider(earlier.elements(), later.elements());
        }
      }
    }
  }

  private void consider(Elements earlier, Elements later) throws Obstacle {
    Elements first = earlier.moves() ? earlier : later;
    Elements second = earlier.moves() ? later : earlier;
    if (first.step() == -second.step()) {
      if (first.isInArrayOf(second)) {
        throw new Obstacle("it goes both up and down an array that it writes");
      }
      add(new Hazard(first, second, Linear.of(1), false)); // They may come as near as that.
      return;
    }
    Linear lead = second.start().minus(first.start()).times(first.step());
    if (!lead.isKnown()) {
      throw new Obstacle("the distance of two indexes is not known");
    }
    if (!second.moves()
        && first.isInArrayOf(second)
        && lead.isAtLeast(0)
        && !lead.minus(distance).isAtLeast(1)) {
      throw new Obstacle("it may write the one element that all iterations read");
    }
    if (second.moves() && lead.isConstant()) {
      int distance = (int) lead.constant();
      if (distance <= 0 || distance >= RECENT) {
        return;
      }
      if (first.isInArrayOf(second)) {
        keepToWholeVectors(distance);
        return;
      }
    }
    add(new Hazard(first, second, lead, !second.moves()));
  }

  private void keepToWholeVectors(int distance) throws Obstacle {
    lanes = Math.min(lanes, Integer.lowestOneBit(distance));
    if (lanes == 1) {
      throw new Obstacle("an iteration touches an element that a recent one touched");
    }
  }

  private void add(Hazard hazard) throws Obstacle {
    for (Hazard other : hazards) {
      if (other.isSame(hazard)) {
        return;
      }
    }
    if (hazards.size() == MOST_HAZARDS) {
      throw new Obstacle("too many of its accesses may overlap");
    }
    hazards.add(hazard);
  }

  /** The most lanes that the constant distances allow. */
  int lanes() {
    return lanes;
  }

  List<Hazard> hazards() {
    return hazards;
  }
}
