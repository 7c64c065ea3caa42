/**
 * What the AArch64 target asks of a linkage. Start at {@link
 * dev.tenon.target.aarch64.link.A64Linkage}.
 */
@Export
@NullMarked
package dev.tenon.target.aarch64.link;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
