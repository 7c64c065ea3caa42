/** The checker of allocations and reference maps. It trusts none of the allocator's analyses. */
@NullMarked
package dev.tenon.codegen.check;

import org.jspecify.annotations.NullMarked;
