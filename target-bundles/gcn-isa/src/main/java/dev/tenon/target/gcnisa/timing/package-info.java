/**
 * What the hardware does not wait for by itself: the counters of memory accesses, and the hazards
 * between instructions. These are only tables. The compiler inserts waits and the validator checks
 * them, each with its own analysis.
 *
 * <p>Internal: any release may change it.
 */
@NullMarked
package dev.tenon.target.gcnisa.timing;

import org.jspecify.annotations.NullMarked;
