package dev.tenon.phase.vectorizer;

import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.analysis.internal.CountedLoop;
import dev.tenon.analysis.internal.Progression;
import dev.tenon.ir.FlatAccess;
import dev.tenon.ir.Value;
import java.util.List;
import java.util.Objects;

/**
 * One iteration of a counted loop, as straight-line code.
 *
 * @param nodes those that are needed, each after its operands, the accesses in an order that every
 *     path through the iteration keeps
 * @param guards uniform truth values, which all must hold for an iteration not to deoptimize
 * @param direction 1 if the first access that moves goes up its array, and -1 if it goes down
 */
record Kernel(
    CanonicalLoop loop,
    CountedLoop counted,
    List<Node> nodes,
    List<Node> accesses,
    List<Node> guards,
    List<Reduction> reductions,
    int direction) {

  /** Whether an access goes in the other direction. */
  boolean opposes(Node access) {
    return access.elements().step() == -direction;
  }

  /** Whether the elements of its flat arrays all take two lanes. */
  boolean hasOnlyPairs() {
    for (Node access : accesses) {
      FlatAccess field = access.elements().field();
      if (field != null && field.layout().bytes() != 2 * field.storage().bytes()) {
        return false;
      }
    }
    return true;
  }

  /** How a parameter of the header that is no reduction's changes. */
  Progression progressionOf(Value parameter) {
    return Objects.requireNonNull(counted.inductions().of(parameter)).progression();
  }
}
