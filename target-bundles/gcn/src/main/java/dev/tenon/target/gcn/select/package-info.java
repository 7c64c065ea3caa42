/**
 * Instruction selection. Each op goes to the scalar unit if its operands are all there and that
 * unit has it, and else to the vector unit. The rules choose as if a vector instruction took any
 * operands; the package {@code improve} then fits them to the chip.
 */
@NullMarked
package dev.tenon.target.gcn.select;

import org.jspecify.annotations.NullMarked;
