/**
 * The {@code vectorizer} phase. {@code Flattening} turns a counted loop's iteration into a {@code
 * Kernel} of {@code Node}s with no control flow. {@code Reduction}, {@code Dependences} and {@code
 * Widths} find out how that can run in lanes, and {@code Costs} whether it should. {@code Entry},
 * {@code Step} and {@code VectorLoop} build the code.
 */
@NullMarked
package dev.tenon.phase.vectorizer;

import org.jspecify.annotations.NullMarked;
