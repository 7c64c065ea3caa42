package dev.tenon.phase.vectorizer;

import org.jspecify.annotations.Nullable;

/**
 * How the iterations of a loop are shared out among vectors. Lanes and vectors are powers of two.
 *
 * @param lanes those of the main loop's vectors
 * @param vectors how many of them one round of the main loop takes
 * @param joined how many of those are built as one, so that narrow lanes fill a register
 * @param leastLanes those of the narrowest vector after the main loop
 * @param aligned the access that a long loop aligns, if any
 * @param longFrom the trips from which it does
 * @param repeats whether the last iterations may be done by a vector that overlaps the one before
 */
record Shape(
    int lanes,
    int vectors,
    int joined,
    int leastLanes,
    @Nullable Node aligned,
    int longFrom,
    boolean repeats) {
  /** The lanes of each step of the main loop. */
  int stepLanes() {
    return lanes * joined;
  }

  /** The steps of one round. */
  int steps() {
    return vectors / joined;
  }

  /** The iterations of one round. */
  int round() {
    return lanes * vectors;
  }
}
