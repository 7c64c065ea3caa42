/**
 * The {@code vector-elimination} phase.
 *
 * <p>{@code Boxes} finds the references that are known to be vectors in a box. {@code Placement}
 * decides where each that escapes is allocated, at the places that {@code Anchors} allows. {@code
 * Rewriting} then edits the function, and {@code States} its frame states.
 */
@NullMarked
package dev.tenon.phase.vectorboxes;

import org.jspecify.annotations.NullMarked;
