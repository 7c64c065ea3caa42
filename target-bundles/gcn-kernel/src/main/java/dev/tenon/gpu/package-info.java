/**
 * What a GPU kernel calls to work with the other work-items. {@link dev.tenon.gpu.Gpu} is all of
 * it. It depends on nothing, and runs on any JVM too.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.tenon.gpu;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
