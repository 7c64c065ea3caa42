/**
 * AMDGPU code objects for the HSA runtime: kernel descriptors, metadata, and the ELF file around
 * them.
 *
 * <p>Internal: any release may change it.
 */
@NullMarked
package dev.tenon.target.gcnisa.object;

import org.jspecify.annotations.NullMarked;
