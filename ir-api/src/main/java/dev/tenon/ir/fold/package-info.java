/**
 * The rules by which the builder narrows types and simplifies instructions.
 *
 * <p>Phases reach the rewrite rules through {@link dev.tenon.ir.Builder}. {@link
 * dev.tenon.ir.fold.Inference} and {@link dev.tenon.ir.fold.Outcomes} only answer questions, and
 * serve analyses too.
 *
 * <p>Internal: any release may change it.
 */
@NullMarked
package dev.tenon.ir.fold;

import org.jspecify.annotations.NullMarked;
