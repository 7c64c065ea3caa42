/**
 * Answers "why is this method slow?". The {@link dev.tenon.runtime.explain.Explainer} files the
 * record of each compilation in a bounded history, counts deoptimizations, and words the answer as
 * text or JSON.
 */
@NullMarked
package dev.tenon.runtime.explain;

import org.jspecify.annotations.NullMarked;
