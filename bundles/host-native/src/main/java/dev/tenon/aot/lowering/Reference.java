package dev.tenon.aot.lowering;

import dev.tenon.ir.Value;

/**
 * What a Java reference becomes. Words that nothing uses are removed as dead code.
 *
 * @param address of the first field or element; zero for null, whose other words mean nothing
 * @param length of an array; for a struct, 1 if it is known to outlast the call from C; else zero
 * @param klass the class word, as {@code ClassIds} has it
 */
record Reference(Value address, Value length, Value klass) {}
