/** Writes allocated machine IR as bytes: the walk over the blocks, and the allocator's moves. */
@Export
@NullMarked
package dev.tenon.target.aarch64.emit;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
