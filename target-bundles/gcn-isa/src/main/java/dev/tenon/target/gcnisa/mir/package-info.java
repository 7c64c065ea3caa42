/**
 * The machine IR: a {@link dev.tenon.target.gcnisa.mir.Kernel} of blocks with a logical and a
 * linear CFG, from SSA down to the instructions that are encoded.
 *
 * <p>Internal: any release may change it.
 */
@NullMarked
package dev.tenon.target.gcnisa.mir;

import org.jspecify.annotations.NullMarked;
