/**
 * The intermediate representation: SSA over a control-flow graph, with block parameters.
 *
 * <p>{@link dev.tenon.ir.Op} is the table of operations and {@link dev.tenon.ir.Builder} makes
 * instructions. There are no use lists: a replaced value forwards to its replacement, and every
 * accessor follows the forwarding. A function belongs to one thread.
 *
 * <p>A later release may add constants to its enums, components to its records and subtypes to its
 * sealed types.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.tenon.ir;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
