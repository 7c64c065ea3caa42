/**
 * The {@code canonicalizer} phase. The rules for single instructions are the builder's; here is all
 * that needs to see more: dominating checks, equal values, loops, branches and dead code.
 */
@NullMarked
package dev.tenon.phase.canonicalizer;

import org.jspecify.annotations.NullMarked;
