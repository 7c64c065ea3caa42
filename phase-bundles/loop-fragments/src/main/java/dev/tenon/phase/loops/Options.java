package dev.tenon.phase.loops;

import dev.tenon.plugin.Option;

/** The phase's options. */
final class Options {
  static final Option<Boolean> HOIST =
      Option.flag("hoist", true, "Do before a loop what is the same in every iteration.");
  static final Option<Double> MIN_TRIPS =
      Option.number("min-trips", 2, 0, 1000, "How often a header must run per entry for hoisting.");
  static final Option<Boolean> COPY =
      Option.flag(
          "copy", true, "Transform loops at all. Without it, only hoisting and flatness are left.");
  static final Option<Boolean> ROTATE =
      Option.flag("rotate", true, "Test at a loop's bottom if more can then be hoisted.");
  static final Option<Boolean> PEEL =
      Option.flag("peel", true, "Run the first iteration apart if the others then do less.");
  static final Option<Boolean> UNSWITCH =
      Option.flag("unswitch", true, "Make two loops of one with an invariant branch.");
  static final Option<Integer> FLATNESS =
      Option.integer(
          "flatness",
          2000,
          0,
          100_000,
          "The size of the largest nest that is unswitched on whether arrays are flat.");
  static final Option<Integer> VERSION_CHECKS =
      Option.integer(
          "version-checks",
          0,
          0,
          100_000,
          "The size of the largest nest that gets a copy without its invariant checks.");
  static final Option<Boolean> SPLIT =
      Option.flag("split", true, "Keep branches on the counter to a pre and a post loop.");
  static final Option<Integer> FULL_UNROLL =
      Option.integer("full-unroll", 16, 0, 128, "The most trips of a loop that is unrolled fully.");
  static final Option<Integer> FULL_UNROLL_SIZE =
      Option.integer(
          "full-unroll-size", 128, 0, 10_000, "The size of all the copies of such a loop.");
  static final Option<Boolean> FULL_UNROLL_NESTS =
      Option.flag("full-unroll-nests", false, "Unroll a loop around short ones fully too.");
  static final Option<Integer> UNROLL =
      Option.integer("unroll", 8, 1, 64, "The most iterations in one round of a main loop.");
  static final Option<Integer> STRIP =
      Option.integer(
          "strip", 2048, 0, 16384, "The iterations of a counted loop between polls; 0 keeps all.");
  static final Option<Integer> FEW_TRIPS =
      Option.integer(
          "few-trips",
          16384,
          0,
          65536,
          "The most iterations of a loop that is bet to need no poll.");
  static final Option<Integer> LARGEST =
      Option.integer("largest", 100, 0, 10_000, "The size of the largest loop that is copied.");
  static final Option<Integer> GROWTH =
      Option.integer(
          "growth", 600, 0, 100_000, "How many instructions copies may add to a method.");

  private Options() {}
}
