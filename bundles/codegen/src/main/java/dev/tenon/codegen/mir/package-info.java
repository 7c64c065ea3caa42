/**
 * The machine IR that every CPU target shares: SSA values over blocks with parameters, and
 * instructions whose meaning only the target knows. Start at {@link
 * dev.tenon.codegen.mir.MachineFunction}.
 */
@Export
@NullMarked
package dev.tenon.codegen.mir;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
