/**
 * The part of code emission that all CPU targets share: a buffer with labels and growing jumps,
 * out-of-line paths, a constant pool, and the sites that tell a host what is where.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.tenon.codegen.emit;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
