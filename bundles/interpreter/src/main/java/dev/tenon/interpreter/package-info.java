/**
 * The reference meaning of the IR. {@link dev.tenon.interpreter.Interpreter} runs a function once,
 * and {@link dev.tenon.interpreter.Baseline} tells whether a changed function still does what it
 * did.
 *
 * <p>The classes named {@code ...Ops} are the specification: one rule for each op. Nothing here
 * uses the folder, so that each can find the other's mistakes. It is written to be read, not to be
 * fast.
 *
 * <p>A later release may add constants to its enums and components to its records.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.tenon.interpreter;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
