/**
 * The machine IR that every CPU target shares: SSA values over blocks with parameters, and
 * instructions whose meaning only the target knows. Start at {@link
 * dev.tenon.codegen.mir.MachineFunction}.
 *
 * <p>A later release may add constants to its enums and components to its records.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.tenon.codegen.mir;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
