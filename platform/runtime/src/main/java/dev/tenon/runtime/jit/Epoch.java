package dev.tenon.runtime.jit;

import org.jspecify.annotations.Nullable;

/**
 * What compiles from one swap to the next. Code of an earlier epoch is to be retired.
 *
 * @param current null while Tenon is off
 * @param fallback the last good generation before it, if one is kept
 */
record Epoch(int number, @Nullable Tenure current, @Nullable Tenure fallback) {}
