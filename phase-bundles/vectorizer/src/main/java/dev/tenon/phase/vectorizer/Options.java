package dev.tenon.phase.vectorizer;

import dev.tenon.ir.Kind;
import dev.tenon.plugin.Option;

/** The phase's options. */
final class Options {
  static final Option<Integer> WIDEST =
      Option.integer(
          "widest",
          Kind.MOST_BITS,
          16,
          Kind.MOST_BITS,
          "The most bits of a vector, if the target has as many.");
  static final Option<Integer> UNROLL =
      Option.integer("unroll", 4, 1, 16, "The most vectors in one round of a vector loop.");
  static final Option<Integer> ROUND =
      Option.integer("round", 32, 1, 1000, "The instructions up to which a round is unrolled.");
  static final Option<Integer> STRIP =
      Option.integer("strip", 2048, 1, 16384, "The vectors of a vector loop between polls.");
  static final Option<Integer> LARGEST =
      Option.integer(
          "largest", 150, 0, 1000, "The instructions of the largest loop that is vectorized.");
  static final Option<Boolean> COSTS =
      Option.flag("costs", true, "Leave a loop scalar unless vectors are expected to be faster.");
  static final Option<Integer> ALIGN =
      Option.integer(
          "align", 4, 0, 16384, "The vectors for each lane from which a loop aligns; 0 for never.");

  static final Option<Boolean> REPEAT =
      Option.flag("repeat", false, "End with a vector that repeats iterations, if none can tell.");

  private Options() {}
}
