package dev.tenon.aot.lowering;

import dev.tenon.ir.Value;

/**
 * What a Java reference becomes. Words that nothing uses are removed as dead code.
 *
 * @param address of the first field or element; zero for null, whose other words mean nothing
 * @param length of an array; zero for any other object
 * @param klass the class word, as {@code ClassIds} has it
 */
record Reference(Value address, Value length, Value klass) {}
