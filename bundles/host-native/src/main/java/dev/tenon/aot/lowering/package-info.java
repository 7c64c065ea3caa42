/** Replaces Java's ops by what they mean with no JVM, or refuses them. */
@NullMarked
package dev.tenon.aot.lowering;

import org.jspecify.annotations.NullMarked;
