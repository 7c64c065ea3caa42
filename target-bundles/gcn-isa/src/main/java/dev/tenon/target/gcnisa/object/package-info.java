/**
 * AMDGPU code objects for the HSA runtime: kernel descriptors, metadata, and the ELF file around
 * them.
 */
@Export
@NullMarked
package dev.tenon.target.gcnisa.object;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
