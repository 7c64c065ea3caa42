/**
 * Instruction selection for AArch64. {@link dev.tenon.target.aarch64.select.Selector} sends each op
 * to the rules of its family.
 *
 * <p>A register that holds an int, a truth value or a narrow reference has a zero upper half. One
 * that holds a narrow vector may have anything beyond its lanes.
 */
@NullMarked
package dev.tenon.target.aarch64.select;

import org.jspecify.annotations.NullMarked;
