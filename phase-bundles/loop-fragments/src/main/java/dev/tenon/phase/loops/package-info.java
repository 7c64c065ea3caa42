/**
 * The {@code loop-fragments} phase. The copying itself is a shared service, {@link
 * dev.tenon.analysis.internal.Copying}. Here each {@code Transformation} says how to put copies
 * together, two policies say when, and {@code Rounds} runs them.
 */
@NullMarked
package dev.tenon.phase.loops;

import org.jspecify.annotations.NullMarked;
