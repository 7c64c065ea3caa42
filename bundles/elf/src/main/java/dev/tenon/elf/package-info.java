/**
 * Writes 64-bit, little-endian ELF files for any machine. {@link dev.tenon.elf.ObjectBuilder} makes
 * a relocatable object of compiled functions and their constants.
 *
 * <p>Internal: any release may change it.
 */
@NullMarked
package dev.tenon.elf;

import org.jspecify.annotations.NullMarked;
