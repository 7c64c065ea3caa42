/**
 * The register allocator. {@link dev.tenon.codegen.allocate.RegisterAllocator} explains its steps.
 */
@Export
@NullMarked
package dev.tenon.codegen.allocate;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
