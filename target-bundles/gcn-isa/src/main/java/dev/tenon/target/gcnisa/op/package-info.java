/**
 * The opcode table: for each operation its number, the chips that have it, and its operands and
 * results. It covers compute kernels; graphics and matrix instructions are only known to exist.
 *
 * <p>Internal: any release may change it.
 */
@NullMarked
package dev.tenon.target.gcnisa.op;

import org.jspecify.annotations.NullMarked;
