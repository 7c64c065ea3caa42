/**
 * Runs kernels from the bytes of their code objects. This package plays the runtime and the
 * dispatcher: it lays out the arguments, starts the waves and lets them take turns.
 */
@NullMarked
package dev.tenon.target.gcnemulator;

import org.jspecify.annotations.NullMarked;
