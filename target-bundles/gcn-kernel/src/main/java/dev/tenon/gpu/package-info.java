/**
 * What a GPU kernel calls to work with the other work-items. {@link dev.tenon.gpu.Gpu} is all of
 * it. It depends on nothing, and runs on any JVM too.
 */
@NullMarked
package dev.tenon.gpu;

import org.jspecify.annotations.NullMarked;
