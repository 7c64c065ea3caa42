package dev.tenon.phase.values;

import dev.tenon.plugin.Context;
import dev.tenon.plugin.Option;

/** The phase's options, read once. */
record Limits(
    int maxFields, int maxLength, int trials, int unrolling, boolean either, boolean locks) {
  private static final Option<Integer> MAX_FIELDS =
      Option.integer("max-fields", 32, 0, 256, "The most written fields of an object in values.");
  private static final Option<Integer> MAX_LENGTH =
      Option.integer("max-length", 16, 0, 256, "The most elements of an array in values.");
  private static final Option<Integer> TRIALS =
      Option.integer("trials", 8, 0, 32, "Walks that may make assumptions about loops and locks.");
  private static final Option<Integer> UNROLLING =
      Option.integer(
          "unrolling",
          1000,
          0,
          100_000,
          "Instructions that a method may get from unrolling loops over short new arrays.");
  private static final Option<Boolean> EITHER =
      Option.flag("either", true, "Merge an object that is not allocated with one that is.");
  private static final Option<Boolean> LOCKS =
      Option.flag("locks", true, "Leave out the locks of objects that are not allocated.");
  static final Option<Boolean> BOXES =
      Option.flag("boxes", true, "Treat what valueOf gives like a new object.");

  static Option<?>[] options() {
    return new Option<?>[] {MAX_FIELDS, MAX_LENGTH, TRIALS, UNROLLING, EITHER, LOCKS, BOXES};
  }

  /** A frugal compilation gets the cautious trials only. */
  static Limits of(Context context) {
    return new Limits(
        context.option(MAX_FIELDS),
        context.option(MAX_LENGTH),
        context.frugal() ? 0 : context.option(TRIALS),
        context.frugal() ? 0 : context.option(UNROLLING),
        context.option(EITHER),
        context.option(LOCKS));
  }
}
