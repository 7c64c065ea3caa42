/** Writes allocated machine IR as bytes: the walk over the blocks, and the allocator's moves. */
@NullMarked
package dev.tenon.target.x86.emit;

import org.jspecify.annotations.NullMarked;
