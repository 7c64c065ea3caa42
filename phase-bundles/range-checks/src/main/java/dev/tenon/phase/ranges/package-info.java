/**
 * The {@code range-checks} phase, which removes checks of integer comparisons.
 *
 * <p>{@code Elimination} removes those that the {@code Prover} shows to hold. In a counted loop,
 * {@code LoopChecks} has a {@code Predicate} in front stand for all iterations. {@code Neighbours}
 * joins what is left.
 */
@NullMarked
package dev.tenon.phase.ranges;

import org.jspecify.annotations.NullMarked;
