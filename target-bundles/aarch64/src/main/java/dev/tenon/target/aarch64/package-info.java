/** The AArch64 target: the component that runs selection, allocation, layout and emission. */
@Export
@NullMarked
package dev.tenon.target.aarch64;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
