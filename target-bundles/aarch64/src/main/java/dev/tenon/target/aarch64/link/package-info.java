/**
 * What the AArch64 target asks of a linkage. Start at {@link
 * dev.tenon.target.aarch64.link.A64Linkage}.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.tenon.target.aarch64.link;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
