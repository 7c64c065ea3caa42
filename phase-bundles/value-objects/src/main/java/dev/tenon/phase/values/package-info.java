/**
 * The {@code value-objects} phase: partial escape analysis.
 *
 * <p>A {@code Trial} walks the function once, as if its allocations were not made, and notes the
 * {@code Edits} that this takes. Where it assumed too much, or gained nothing, the {@code Policy}
 * changes its mind about the {@code Origin}s concerned, and another trial follows. The IR is edited
 * only for a trial that held.
 */
@NullMarked
package dev.tenon.phase.values;

import org.jspecify.annotations.NullMarked;
