/** The AArch64 target: the component that runs selection, allocation, layout and emission. */
@Export
@NullMarked
@Version("1.0.0")
package dev.tenon.target.aarch64;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
