/**
 * An assembler for A64. Each enum is a table of instructions with one format, and {@link
 * dev.tenon.target.aarch64.asm.Assembler} has a method for each format. Operands that have no
 * encoding are refused with an {@link IllegalArgumentException}.
 *
 * <p>A later release may add constants to its enums, components to its records and subtypes to its
 * sealed types.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.tenon.target.aarch64.asm;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
