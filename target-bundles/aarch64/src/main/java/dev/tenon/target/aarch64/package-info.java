/** The AArch64 target: the component that runs selection, allocation, layout and emission. */
@Export
@NullMarked
package dev.tenon.target.aarch64;

import org.osgi.annotation.bundle.Export;
import org.jspecify.annotations.NullMarked;
