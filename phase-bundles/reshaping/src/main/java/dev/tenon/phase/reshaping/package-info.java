/**
 * The last phase before selection. {@link dev.tenon.phase.reshaping.Reshaping} walks the function,
 * {@code Shaper} builds ops that the target supports, and each other class holds one family of
 * rewrites.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.tenon.phase.reshaping;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
