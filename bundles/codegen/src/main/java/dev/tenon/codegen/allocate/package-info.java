/**
 * The register allocator. {@link dev.tenon.codegen.allocate.RegisterAllocator} explains its steps.
 */
@NullMarked
package dev.tenon.codegen.allocate;

import org.jspecify.annotations.NullMarked;
