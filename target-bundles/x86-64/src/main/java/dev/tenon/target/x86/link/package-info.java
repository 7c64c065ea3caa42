/**
 * What the x86-64 target asks of a linkage. Start at {@link dev.tenon.target.x86.link.X86Linkage}.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.tenon.target.x86.link;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
