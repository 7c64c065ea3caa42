/** Compiles every method of a library to test the compiler, and sums up what became of them. */
@NullMarked
package dev.tenon.runtime.sweep;

import org.jspecify.annotations.NullMarked;
