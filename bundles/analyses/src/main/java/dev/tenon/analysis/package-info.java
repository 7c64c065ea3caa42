/**
 * Facts about a function that several phases and targets need: loops, frequencies and uses.
 *
 * <p>Each analysis is computed by its constructor, and does not follow later changes to the IR.
 * {@link dev.tenon.analysis.DeadCode} alone changes the function.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.tenon.analysis;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
