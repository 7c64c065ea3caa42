/**
 * The selection rules, one class for each family of ops. A rule states its operands' constraints on
 * a {@code Draft}, and next to them the code that is written once the operands have places.
 *
 * <p>Every rule keeps one invariant: a register that holds 32 bits or fewer has a zero upper half.
 * So such a value can be an index as it is. A truth value is 0 or 1.
 */
@NullMarked
package dev.tenon.target.x86.select;

import org.jspecify.annotations.NullMarked;
