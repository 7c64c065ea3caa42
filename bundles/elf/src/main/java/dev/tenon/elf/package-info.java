/**
 * Writes 64-bit, little-endian ELF files for any machine. {@link dev.tenon.elf.ObjectBuilder} makes
 * a relocatable object of compiled functions and their constants.
 */
@Export
@NullMarked
package dev.tenon.elf;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
