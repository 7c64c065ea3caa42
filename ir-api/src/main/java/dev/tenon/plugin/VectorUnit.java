package dev.tenon.plugin;

import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Op;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A target's statement of what one machine does with vectors. After {@code reshaping} a function
 * has only vectors that the machine {@linkplain #holds holds}, and only the ops on them that it
 * {@linkplain #has has}. By default it has none, and all vectors become scalars.
 */
@ConsumerType
public interface VectorUnit {
  /** A machine without vectors. */
  VectorUnit NONE = new VectorUnit() {};

  /**
   * Whether a register holds such a vector. One that is narrower than the register lies in its low
   * bits, and the rest of the register may hold anything. The answer must be the same for all
   * vectors of one width that have several lanes, and the widths held must leave no gap.
   *
   * <p>Between the kinds that it holds, a target must select {@code vector_constant}, {@code
   * broadcast}, {@code extract}, {@code insert}, {@code reinterpret}, {@code part}, {@code concat},
   * {@code vector_load} and {@code vector_store} without a mask, and the lanewise {@code and},
   * {@code or} and {@code xor}.
   */
  default boolean holds(Kind vector) {
    return false;
  }

  /**
   * Whether the target selects another op, all of whose vectors it holds. An access is meant
   * without a mask.
   *
   * @param variant the attribute if that is a lanewise operation, a condition or a conversion
   * @param kind that of the vector that is worked on: the one compared, reduced, converted, blended
   *     or stored, or else the result
   * @param result that of the result, which tells more only for a conversion or a sum of lanes
   */
  default boolean has(Op op, @Nullable Enum<?> variant, Kind kind, Kind result) {
    return false;
  }

  /** Whether it selects a load, store, gather or scatter of such a vector with a mask. */
  default boolean hasMasked(Op access, Kind kind) {
    return false;
  }

  /**
   * Whether it selects a {@code permute} by these constant indexes, which are in range, even though
   * it lacks the op in general.
   */
  default boolean permutes(Kind kind, Lanes indexes) {
    return false;
  }

  /** About how many simple instructions an op takes that it {@linkplain #has has}. */
  default int price(Instruction op) {
    return 1;
  }

  /**
   * Whether it changes the width of lanes one step at a time, and half a register at a time. Narrow
   * lanes are then best loaded and stored as whole registers, even if they are to fill several.
   */
  default boolean convertsHalves() {
    return false;
  }

  /**
   * Whether one instruction interleaves two vectors, or takes every other lane of both. In the IR
   * that is a {@code blend} of two {@code permute}s, all by constants.
   */
  default boolean interleaves() {
    return false;
  }

  /** The width in bits of the widest vectors that it holds; zero if it holds none. */
  default int widest() {
    for (int lanes = Kind.I8X64.lanes(); lanes > 1; lanes /= 2) {
      if (holds(Kind.I8X64.withLanes(lanes))) {
        return lanes * Byte.SIZE;
      }
    }
    return 0;
  }
}
