/**
 * Replaces calls by their callees.
 *
 * <p>{@code Policy} decides and {@code InlineTree} records. {@code Inlining} does the work, with
 * {@code RootCalls} for the order, {@code Binder} for virtual calls and {@code HandleLinker} for
 * method handles.
 */
@NullMarked
package dev.tenon.phase.inliner;

import org.jspecify.annotations.NullMarked;
