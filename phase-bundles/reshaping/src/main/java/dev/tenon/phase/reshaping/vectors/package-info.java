/**
 * Fits vectors to a machine: splits those that no register holds, builds a missing op from others,
 * and as the last resort works lane by lane. {@code Legalization} is the way in, and {@code Fitter}
 * decides among the three.
 */
@NullMarked
package dev.tenon.phase.reshaping.vectors;

import org.jspecify.annotations.NullMarked;
