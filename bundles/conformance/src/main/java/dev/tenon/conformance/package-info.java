/**
 * A suite that any target of the host {@code native} must pass. Start at {@link
 * dev.tenon.conformance.Conformance}. The classes named {@code …Cases} write functions in text IR.
 *
 * <p>A later release may add components to its records.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.tenon.conformance;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
