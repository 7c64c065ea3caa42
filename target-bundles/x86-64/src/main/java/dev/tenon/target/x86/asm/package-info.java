/**
 * The x86-64 assembler. Each enum is a table of the instructions that have one operand shape, and
 * {@link dev.tenon.target.x86.asm.Assembler} has one method for each shape.
 *
 * <p>A later release may add constants to its enums, components to its records and subtypes to its
 * sealed types.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.tenon.target.x86.asm;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
