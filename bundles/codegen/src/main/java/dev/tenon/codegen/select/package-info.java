/**
 * The part of instruction selection that all CPU targets share: the walk over the IR, the mapping
 * of values and blocks to machine IR, and the facts that say what may be folded into what.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.tenon.codegen.select;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
