package dev.tenon.ir;

import org.jspecify.annotations.Nullable;

/**
 * Why compiled code hands over to the interpreter.
 *
 * @param speculation where the compiler bet that this would not happen. When it does, the code is
 *     discarded and the bet is logged, so that it is not made again. Null if it was no bet: the
 *     code then stays, and the interpreter just finishes this one call.
 * @param committed whether the state takes the failure for granted, as one from beyond a branch
 *     does. Such a guard must fail only if its condition is false. Any other may fail at any time.
 */
public record Trap(Reason reason, @Nullable Position speculation, boolean committed) {
  /** One that is not committed. */
  public Trap(Reason reason, @Nullable Position speculation) {
    this(reason, speculation, false);
  }

  /** What went otherwise than the code can handle. */
  public enum Reason {
    NULL_CHECK,
    RANGE_CHECK,
    CAST_CHECK,
    STORE_CHECK,
    ZERO_CHECK,
    SIZE_CHECK,
    /** A path that the profile never saw taken. */
    UNREACHED,
    /** An exception where the profile saw none. */
    EXCEPTION,
    /** A class that the profile did not see. */
    TYPE_PROFILE,
    UNRESOLVED,
    UNINITIALIZED,
    /** An interpreter's local of another type than on-stack replacement expected. */
    OSR_TYPE,
    /** A check that was moved in front of its loop. */
    LOOP_ENTRY,
    /** The same for a check that only some iterations make, or for the usual side of a branch. */
    LOOP_PATH,
    /** More iterations than a loop may have without a poll. */
    LONG_LOOP,
    /** One test that stands for several checks to come, as for all iterations of a loop. */
    RANGE_PREDICATE,
    /** A case that an intrinsic leaves to the method itself. */
    INTRINSIC,
    /** A vector of another species than was guessed. */
    SPECIES,
    /** A flat array whose class was not known. */
    FLAT_ARRAY,
    /** A comparison by {@code ==} of values, which have no identity. */
    VALUE_IDENTITY,
    OUT_OF_MEMORY,
    /** The code has counted enough, and is to be compiled again. */
    THRESHOLD
  }
}
