package dev.tenon.phase.vectorizer;

import dev.tenon.analysis.internal.Linear;
import dev.tenon.ir.Access;
import dev.tenon.ir.FlatAccess;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The elements of one array that an access touches, one in each iteration.
 *
 * @param array as it is known before the loop, where it may be null
 * @param checked its type at the access
 * @param field which field of the elements it is, if the array is flat
 * @param start the index in the first iteration, up to wrapping around
 * @param step what each iteration adds to the index: 1, -1 or 0
 * @param always whether every iteration makes the access, so that all these elements exist
 */
record Elements(
    Value array,
    Type checked,
    Storage storage,
    @Nullable FlatAccess field,
    Linear start,
    int step,
    boolean always) {
  boolean moves() {
    return step != 0;
  }

  boolean isInArrayOf(Elements other) {
    return array.unrefined() == other.array.unrefined();
  }

  /** Booleans count as bytes, and each field of a flat array as an array of its own. */
  boolean mayBeInArrayOf(Elements other) {
    return Objects.equals(field, other.field)
        && Access.element(storage).equals(Access.element(other.storage));
  }

  boolean isSame(Elements other) {
    return storage == other.storage && Objects.equals(field, other.field) && hasIndexesOf(other);
  }

  /** Whether they are the same elements, whichever of their fields is meant. */
  boolean hasIndexesOf(Elements other) {
    return isInArrayOf(other) && step == other.step && start.minus(other.start).isZero();
  }

  /** The same elements, for an access that every iteration makes, or not. */
  Elements made(boolean everyTime) {
    return new Elements(array, checked, storage, field, start, step, everyTime);
  }
}
