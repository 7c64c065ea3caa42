/** Writes allocated machine IR as bytes: the walk over the blocks, and the allocator's moves. */
@Export
@NullMarked
@Version("1.0.0")
package dev.tenon.target.aarch64.emit;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
